#include "port.h"

#include "line.h"

/* A masked port names the largest set that it serves, which may save RAM. */
#ifdef PORT_MASKED_SET
#define LARGEST(size) EXPANDED(size, PORT_MASKED_SET)
#define EXPANDED(size, set) size(set)
#define NO_SUCH_SET "not a masked set of this board"
#else
#define LARGEST(size) size(any)
#define NO_SUCH_SET "unknown set"
#endif

/* A request's fields, then its reply's. Decapsulation needs the most. */
static _Alignas(
    8) uint8_t bytes[LARGEST(SABER_SK_BYTES) + LARGEST(SABER_CT_BYTES) + SABER_SS_BYTES];

_Static_assert(SABER_KEYGEN_COINS_BYTES + LARGEST(SABER_PK_BYTES) + LARGEST(SABER_SK_BYTES) <=
                   sizeof bytes,
               "key generation must fit");

/* Each command writes its reply, or writes nothing and returns an error. */
typedef const char *command(const port_device *device, const saber_set *set, const line *in);

/* The reply holds `first` bytes at `out`, then `second` more. */
static const char *reply(line_sink write, port_result result, const uint8_t *out, size_t first,
                         size_t second) {
    if (result.error) {
        return result.error;
    }
    line_write(write, "ok");
    line_write_hex(write, out, first);
    if (second) {
        line_write_hex(write, out + first, second);
    }
    if (result.cycles) {
        line_write(write, " cycles=");
        line_write_number(write, result.cycles);
    }
    return NULL;
}

static const char *keygen(const port_device *device, const saber_set *set, const line *in) {
    const uint8_t *coins = bytes;
    uint8_t *pk = bytes + SABER_KEYGEN_COINS_BYTES;
    uint8_t *sk = pk + saber_pk_bytes(set);

    if (in->digits[0] != (size_t)2 * SABER_KEYGEN_COINS_BYTES) {
        return "wrong length of coins";
    }
    return reply(device->write, device->keygen(set, pk, sk, coins), pk, saber_pk_bytes(set),
                 saber_sk_bytes(set));
}

static const char *encaps(const port_device *device, const saber_set *set, const line *in) {
    const uint8_t *pk = bytes;
    uint8_t *coins = bytes + saber_pk_bytes(set);
    uint8_t *ss = coins + SABER_ENCAPS_COINS_BYTES;
    uint8_t *ct = ss + SABER_SS_BYTES;

    if (in->digits[0] != 2 * saber_pk_bytes(set)) {
        return "wrong length of public key";
    }
    if (in->digits[1] != (size_t)2 * SABER_ENCAPS_COINS_BYTES) {
        return "wrong length of coins";
    }
    return reply(device->write, device->encaps(set, ct, ss, pk, coins), ss, SABER_SS_BYTES,
                 saber_ct_bytes(set));
}

static const char *decaps(const port_device *device, const saber_set *set, const line *in) {
    const uint8_t *sk = bytes;
    uint8_t *ct = bytes + saber_sk_bytes(set);
    uint8_t *ss = ct + saber_ct_bytes(set);

    if (in->digits[0] != 2 * saber_sk_bytes(set)) {
        return "wrong length of secret key";
    }
    if (in->digits[1] != 2 * saber_ct_bytes(set)) {
        return "wrong length of ciphertext";
    }
    return reply(device->write, device->decaps(set, ss, ct, sk), ss, SABER_SS_BYTES, 0);
}

static const char *operate(const port_device *device, const line *in, command *run,
                           size_t hex_fields) {
    const char *error = line_check(in, LINE_WORDS + hex_fields);

    for (size_t i = 0; !error && device->set_by_index(i); i++) {
        const saber_set *set = device->set_by_index(i);
        if (line_word_is(in->subject, saber_set_name(set))) {
            return run(device, set, in);
        }
    }
    return error ? error : NO_SUCH_SET;
}

static const char *info(const port_device *device, const line *in) {
    const char *error = line_check(in, 1);

    if (!error) {
        line_write(device->write, "ok ");
        line_write(device->write, device->name);
        line_write(device->write, " " SABER_VERSION);
        for (size_t i = 0; device->set_by_index(i); i++) {
            device->write(' ');
            line_write(device->write, saber_set_name(device->set_by_index(i)));
        }
    }
    return error;
}

static const char *answer(const port_device *device, const line *in) {
    if (line_word_is(in->command, "keygen")) {
        return operate(device, in, keygen, 1);
    }
    if (line_word_is(in->command, "encaps")) {
        return operate(device, in, encaps, 2);
    }
    if (line_word_is(in->command, "decaps")) {
        return operate(device, in, decaps, 2);
    }
    if (line_word_is(in->command, "info")) {
        return info(device, in);
    }
    return in->too_long || line_word_is(in->command, "quit") ? line_check(in, 1)
                                                             : "unknown command";
}

static bool is_quit(const line *in) {
    return line_word_is(in->command, "quit") && !line_check(in, 1);
}

void port_serve(const port_device *device) {
    line in;

    line_write(device->write, "ready ");
    line_write(device->write, device->name);
    device->write('\n');
    while (line_read(&in, device->read, bytes, sizeof bytes) && !is_quit(&in)) {
        const char *error = answer(device, &in);

        if (error) {
            line_write(device->write, "error ");
            line_write(device->write, error);
        }
        /* Before the LF, after which the next request may come at once. */
        saber_wipe(bytes, sizeof bytes);
        device->write('\n');
        if (in.last) {
            return;
        }
    }
}
