#include "port.h"

#include "line.h"

/* One request's fields at a time. */
static _Alignas(8) union {
    struct {
        uint8_t coins[SABER_KEYGEN_COINS_BYTES], pk[SABER_PK_BYTES(any)], sk[SABER_SK_BYTES(any)];
    } keygen;
    struct {
        uint8_t pk[SABER_PK_BYTES(any)], coins[SABER_ENCAPS_COINS_BYTES];
        uint8_t ss[SABER_SS_BYTES], ct[SABER_CT_BYTES(any)];
    } encaps;
    struct {
        uint8_t sk[SABER_SK_BYTES(any)], ct[SABER_CT_BYTES(any)], ss[SABER_SS_BYTES];
    } decaps;
} fields;

static const saber_set *read_set(const port_device *device, line *in) {
    char name[LINE_WORD_SIZE];
    const saber_set *set = NULL;

    line_read_word(in, name);
    for (size_t i = 0; (set = device->set_by_index(i)) != NULL; i++) {
        if (line_word_is(name, saber_set_name(set))) {
            return set;
        }
    }
    line_fail(in, "unknown set");
    return NULL;
}

/* The reply to an operation, with one or two fields. */
static void report(const port_device *device, line *in, port_result result, const uint8_t *first,
                   size_t first_size, const uint8_t *second, size_t second_size) {
    if (result.error) {
        line_fail(in, result.error);
        return;
    }
    line_write(device->write, "ok");
    line_write_hex(device->write, first, first_size);
    if (second) {
        line_write_hex(device->write, second, second_size);
    }
    if (result.cycles) {
        line_write(device->write, " cycles=");
        line_write_number(device->write, result.cycles);
    }
}

static void keygen(const port_device *device, line *in) {
    const saber_set *set = read_set(device, in);
    uint8_t *coins = fields.keygen.coins, *pk = fields.keygen.pk, *sk = fields.keygen.sk;

    line_read_hex(in, coins, SABER_KEYGEN_COINS_BYTES, "wrong length of coins");
    if (line_end(in)) {
        report(device, in, device->keygen(set, pk, sk, coins), pk, saber_pk_bytes(set), sk,
               saber_sk_bytes(set));
    }
}

static void encaps(const port_device *device, line *in) {
    const saber_set *set = read_set(device, in);
    uint8_t *pk = fields.encaps.pk, *coins = fields.encaps.coins;
    uint8_t *ss = fields.encaps.ss, *ct = fields.encaps.ct;

    line_read_hex(in, pk, saber_pk_bytes(set), "wrong length of public key");
    line_read_hex(in, coins, SABER_ENCAPS_COINS_BYTES, "wrong length of coins");
    if (line_end(in)) {
        report(device, in, device->encaps(set, ct, ss, pk, coins), ss, SABER_SS_BYTES, ct,
               saber_ct_bytes(set));
    }
}

static void decaps(const port_device *device, line *in) {
    const saber_set *set = read_set(device, in);
    uint8_t *sk = fields.decaps.sk, *ct = fields.decaps.ct, *ss = fields.decaps.ss;

    line_read_hex(in, sk, saber_sk_bytes(set), "wrong length of secret key");
    line_read_hex(in, ct, saber_ct_bytes(set), "wrong length of ciphertext");
    if (line_end(in)) {
        report(device, in, device->decaps(set, ss, ct, sk), ss, SABER_SS_BYTES, NULL, 0);
    }
}

static void info(const port_device *device, line *in) {
    if (line_end(in)) {
        line_write(device->write, "ok ");
        line_write(device->write, device->name);
        line_write(device->write, " " SABER_VERSION);
        for (size_t i = 0; device->set_by_index(i); i++) {
            device->write(' ');
            line_write(device->write, saber_set_name(device->set_by_index(i)));
        }
    }
}

void port_serve(const port_device *device) {
    line in;

    line_write(device->write, "ready ");
    line_write(device->write, device->name);
    device->write('\n');
    while (line_begin(&in, device->read)) {
        char command[LINE_WORD_SIZE];

        line_read_word(&in, command);
        if (line_word_is(command, "keygen")) {
            keygen(device, &in);
        } else if (line_word_is(command, "encaps")) {
            encaps(device, &in);
        } else if (line_word_is(command, "decaps")) {
            decaps(device, &in);
        } else if (line_word_is(command, "info")) {
            info(device, &in);
        } else if (!line_word_is(command, "quit")) {
            line_fail(&in, "unknown command");
            line_end(&in);
        } else if (line_end(&in)) {
            return;
        }
        saber_wipe(&fields, sizeof fields);
        if (in.error) {
            line_write(device->write, "error ");
            line_write(device->write, in.error);
        }
        device->write('\n');
        if (in.next < 0) {
            return;
        }
    }
}
