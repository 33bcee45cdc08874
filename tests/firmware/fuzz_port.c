/* libFuzzer on the test port. A plain parser, which has the whole line before it, predicts every
 * reply. In the input, 0xFF N stands for 64 N - 1 hex digits: long requests are in reach, and the
 * last digit of a field is open to mutation. */
#define _DEFAULT_SOURCE
#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "line.h"
#include "port.h"

enum { ESCAPE = 0xFF, TEXT_SIZE = 1 << 15, MOST_FIELDS = 5, FIELD_SIZE = LINE_LIMIT / 2 };

static char input[TEXT_SIZE + 1];
static size_t input_size, input_read;
static FILE *output;

static int read_byte(void) {
    assert(input_read <= input_size); /* a terminal would block on a second read of the end */
    return input_read++ < input_size ? (uint8_t)input[input_read - 1] : -1;
}

static void write_byte(uint8_t byte) {
    putc(byte, output);
}

/* In place of the KEM: fills both outputs from a checksum of both inputs, and fails at times. */
static port_result mix(uint8_t *a, size_t a_size, uint8_t *b, size_t b_size, const uint8_t *x,
                       size_t x_size, const uint8_t *y, size_t y_size) {
    uint32_t sum = 1;

    assert(((uintptr_t)a | (uintptr_t)b | (uintptr_t)x | (uintptr_t)y) % 4 == 0);
    for (size_t i = 0; i < a_size + b_size; i++) { /* first, to expose any overlap */
        *(i < a_size ? a + i : b + (i - a_size)) = 0;
    }
    for (size_t i = 0; i < x_size + y_size; i++) {
        sum = sum * 31 + (i < x_size ? x[i] : y[i - x_size]);
    }
    for (size_t i = 0; i < a_size + b_size; i++) {
        *(i < a_size ? a + i : b + (i - a_size)) = (uint8_t)((sum + i) * 2654435761U >> 24);
    }
    return (port_result){sum % 7 ? NULL : "refused", sum >> sum % 32};
}

static port_result keygen(const saber_set *set, uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return mix(pk, saber_pk_bytes(set), sk, saber_sk_bytes(set), coins, 96, NULL, 0);
}

static port_result encaps(const saber_set *set, uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                          const uint8_t *coins) {
    return mix(ss, 32, ct, saber_ct_bytes(set), pk, saber_pk_bytes(set), coins, 32);
}

static port_result decaps(const saber_set *set, uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return mix(ss, 32, NULL, 0, sk, saber_sk_bytes(set), ct, saber_ct_bytes(set));
}

static bool decode(uint8_t *out, size_t size, const char *text) {
    if (strlen(text) != 2 * size || text[strspn(text, "0123456789abcdefABCDEF")]) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)strtol((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
    }
    return true;
}

static void check_field(char **reply, const uint8_t *expected, size_t size) {
    static uint8_t got[FIELD_SIZE];
    const char *text = strsep(reply, " ");

    assert(text && decode(got, size, text) && !memcmp(got, expected, size));
}

static void check_operation(char **field, size_t count, char *reply) {
    static _Alignas(4) uint8_t x[FIELD_SIZE], y[FIELD_SIZE], a[FIELD_SIZE], b[FIELD_SIZE];
    const saber_set *set = count > 1 ? saber_set_by_name(field[1]) : NULL;
    const size_t pk = saber_pk_bytes(set), sk = saber_sk_bytes(set), ct = saber_ct_bytes(set);
    size_t a_size = 32, b_size = 0;
    port_result result = {"malformed", 0};

    if (set && count == 3 && !strcmp(field[0], "keygen") && decode(x, 96, field[2])) {
        result = keygen(set, a, b, x);
        a_size = pk;
        b_size = sk;
    } else if (set && count == 4 && !strcmp(field[0], "encaps") && decode(x, pk, field[2]) &&
               decode(y, 32, field[3])) {
        result = encaps(set, b, a, x, y);
        b_size = ct;
    } else if (set && count == 4 && !strcmp(field[0], "decaps") && decode(x, sk, field[2]) &&
               decode(y, ct, field[3])) {
        result = decaps(set, a, y, x);
    }
    assert(!strcmp(strsep(&reply, " "), result.error ? "error" : "ok"));
    if (result.error) {
        assert(reply && isalpha((uint8_t)*reply));
        return;
    }
    check_field(&reply, a, a_size);
    if (b_size) {
        check_field(&reply, b, b_size);
    }
    char cycles[32];
    snprintf(cycles, sizeof cycles, "cycles=%u", result.cycles);
    assert(result.cycles ? reply && !strcmp(reply, cycles) : !reply);
}

static void check_replies(char *requests, char *replies) {
    assert(!strcmp(strsep(&replies, "\n"), "ready fuzz"));
    for (char *request; (request = strsep(&requests, "\n"));) {
        const bool too_long = strlen(request) > LINE_LIMIT;
        char *field[MOST_FIELDS] = {strtok(request, " \t\r")};
        size_t count = field[0] != NULL;

        while (count && count < MOST_FIELDS && (field[count] = strtok(NULL, " \t\r"))) {
            count++;
        }
        if (count == 0) {
            continue;
        }
        if (!too_long && count == 1 && !strcmp(field[0], "quit")) {
            break;
        }
        char *reply = strsep(&replies, "\n");
        assert(replies);
        if (too_long) {
            assert(!strcmp(reply, "error line too long"));
        } else if (count == 1 && !strcmp(field[0], "info")) {
            assert(strstr(reply, "ok fuzz " SABER_VERSION " lightsaber ") == reply);
        } else {
            check_operation(field, count, reply);
        }
    }
    assert(!*replies);
}

static void expand(const uint8_t *data, size_t size) {
    input_size = input_read = 0;
    for (size_t i = 0; i < size && input_size < TEXT_SIZE; i++) {
        if (data[i] != ESCAPE || i + 1 == size) {
            input[input_size++] = (char)data[i];
            continue;
        }
        for (size_t n = (size_t)64 * data[++i]; n > 1 && input_size < TEXT_SIZE; n--) {
            input[input_size++] = "0123456789abcdefABCDEF"[(n * (i + 1)) % 22];
        }
    }
    input[input_size] = '\0';
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const port_device device = {
        "fuzz", read_byte, write_byte, saber_set_by_index, keygen, encaps, decaps,
    };
    char *replies = NULL;
    size_t replies_size = 0;

    expand(data, size);
    output = open_memstream(&replies, &replies_size);
    port_serve(&device);
    fclose(output);
    for (size_t i = 0; i < input_size; i++) {
        if (!input[i]) {
            input[i] = '?'; /* as wrong as a NUL, and fit for the string functions */
        }
    }
    check_replies(input, replies);
    free(replies);
    return 0;
}
