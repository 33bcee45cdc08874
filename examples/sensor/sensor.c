/* A sensor that only its server can read, and that nobody else can speak for. README.md has the
 * protocol. X25519 and ChaCha20-Poly1305 (RFC 7748, RFC 8439) come from Monocypher. */
#include <monocypher.h>
#include <saber/sha3.h>

#include "board.h"
#include "coins.h"
#include "context.h"
#include "line.h"

/* sensor_name; sensor_key, a secret that only the server shares; and server_key, the server's
 * public key. That is built in, so that nobody on the wire can put another in its place. */
#include "provisioned.inc"

enum { KEY_BYTES = 32, READINGS = 3, READING_BYTES = 2, NONCE_BYTES = 12, TAG_BYTES = 16 };

static const char label[] = "saber-kem sensor 1";

/* The session key is the hash of these bytes. */
typedef struct {
    uint8_t sensor_key[KEY_BYTES], saber[SABER_SS_BYTES], x25519[KEY_BYTES], transcript[KEY_BYTES];
} key_material;

/* The emulated boards have no thermometer, so this one warms by 0.25 degrees at each look. */
static int16_t read_centidegrees(void) {
    static int16_t temperature = 2125;
    temperature = (int16_t)(temperature + 25);
    return temperature;
}

static bool hash(saber_sha3_kind kind, void *out, size_t out_len, const void *in, size_t in_len) {
    saber_sha3_state state;

    saber_sha3_start(&state, THE_PROFILE, kind);
    saber_sha3_absorb(&state, in, in_len);
    return saber_sha3_finish(&state, out, out_len) == SABER_OK;
}

static bool ask_for_challenge(uint8_t challenge[KEY_BYTES]) {
    line in;

    line_write(board_write, "hello ");
    line_write(board_write, sensor_name);
    board_write('\n');
    line_read(&in, board_read, challenge, KEY_BYTES);
    return line_word_is(in.command, "challenge") && line_word_is(in.subject, sensor_name) &&
           !line_check(&in, LINE_WORDS + 1) && in.digits[0] == 2 * (size_t)KEY_BYTES;
}

/* Only the name's length varies, so no two conversations give the same bytes. */
static bool hash_transcript(uint8_t *out, const uint8_t *challenge, const uint8_t *reply,
                            const uint8_t *ct) {
    saber_sha3_state state;

    saber_sha3_start(&state, THE_PROFILE, SABER_SHA3_256);
    saber_sha3_absorb(&state, label, sizeof label - 1);
    saber_sha3_absorb(&state, server_key, sizeof server_key);
    saber_sha3_absorb(&state, challenge, KEY_BYTES);
    saber_sha3_absorb(&state, reply, KEY_BYTES);
    saber_sha3_absorb(&state, ct, CT_BYTES);
    saber_sha3_absorb(&state, sensor_name, sizeof sensor_name - 1);
    return saber_sha3_finish(&state, out, KEY_BYTES) == SABER_OK;
}

static bool open_session(uint8_t key[KEY_BYTES], const uint8_t challenge[KEY_BYTES]) {
    static saber_work work[WORK_LEN(SET)];
    static uint8_t ct[CT_BYTES];
    const saber_ctx ctx = {THE_SET, THE_PROFILE, work, sizeof work};
    struct {
        uint8_t seed[KEY_BYTES];
        struct {
            uint8_t saber[SABER_ENCAPS_COINS_BYTES], x25519[KEY_BYTES];
        } coins;
        key_material material;
    } secret;
    uint8_t reply[KEY_BYTES];

    bool opened =
        coins_draw(secret.seed) &&
        hash(SABER_SHAKE256, &secret.coins, sizeof secret.coins, secret.seed, KEY_BYTES) &&
        saber_encaps(&ctx, ct, sizeof ct, secret.material.saber, server_key, sizeof server_key,
                     secret.coins.saber) == SABER_OK;
    if (opened) {
        crypto_x25519_public_key(reply, secret.coins.x25519);
        crypto_x25519(secret.material.x25519, secret.coins.x25519, challenge);
        for (size_t i = 0; i < KEY_BYTES; i++) {
            secret.material.sensor_key[i] = sensor_key[i];
        }
        opened = hash_transcript(secret.material.transcript, challenge, reply, ct) &&
                 hash(SABER_SHA3_256, key, KEY_BYTES, &secret.material, sizeof secret.material);
    }
    saber_wipe(&secret, sizeof secret);
    if (opened) {
        line_write(board_write, "session");
        line_write_hex(board_write, reply, sizeof reply);
        line_write_hex(board_write, ct, sizeof ct);
        board_write('\n');
    }
    return opened;
}

/* The key is new in each session, so the reading's number is a nonce that never repeats. */
static void send_reading(const uint8_t key[KEY_BYTES], uint32_t number, uint16_t value) {
    const uint8_t reading[READING_BYTES] = {(uint8_t)value, (uint8_t)(value >> 8)};
    uint8_t nonce[NONCE_BYTES];
    uint8_t sealed[READING_BYTES + TAG_BYTES];
    crypto_aead_ctx aead;

    for (size_t i = 0; i < sizeof nonce; i++) {
        nonce[i] = i < sizeof number ? (uint8_t)(number >> 8 * i) : 0;
    }
    crypto_aead_init_ietf(&aead, key, nonce);
    crypto_aead_write(&aead, sealed, sealed + READING_BYTES, NULL, 0, reading, sizeof reading);
    crypto_wipe(&aead, sizeof aead);

    line_write(board_write, "reading");
    line_write_hex(board_write, nonce, sizeof nonce);
    line_write_hex(board_write, sealed, sizeof sealed);
    board_write('\n');
}

int main(void) {
    uint8_t challenge[KEY_BYTES], key[KEY_BYTES];

    if (!ask_for_challenge(challenge)) {
        line_write(board_write, "error no challenge\n");
        return 1;
    }
    if (!open_session(key, challenge)) {
        line_write(board_write, "error no source of randomness\n");
        return 1;
    }
    for (uint32_t number = 1; number <= READINGS; number++) {
        send_reading(key, number, (uint16_t)read_centidegrees());
    }
    saber_wipe(key, sizeof key);
    return 0;
}
