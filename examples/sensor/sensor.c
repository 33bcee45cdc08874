/* A sensor that only its server can read: Saber agrees on a key, and ChaCha20-Poly1305 (RFC 8439,
 * from Monocypher) seals each reading under it. */
#include <monocypher.h>

#include "board.h"
#include "coins.h"
#include "context.h"
#include "line.h"

enum { READINGS = 3, READING_BYTES = 2, NONCE_BYTES = 12, TAG_BYTES = 16 };

/* Built in, so that nobody on the wire can put another key in its place. */
static const uint8_t server_key[PK_BYTES] = {
#include "server_key.inc"
};

/* The emulated boards have no thermometer, so this one warms by 0.25 degrees at each look. */
static int16_t read_centidegrees(void) {
    static int16_t temperature = 2125;
    temperature = (int16_t)(temperature + 25);
    return temperature;
}

static bool open_session(uint8_t key[SABER_SS_BYTES]) {
    static saber_work work[WORK_LEN(SET)];
    static uint8_t ct[CT_BYTES];
    const saber_ctx ctx = {THE_SET, THE_PROFILE, work, sizeof work};
    uint8_t coins[SABER_ENCAPS_COINS_BYTES];

    const bool opened = coins_draw(coins) && saber_encaps(&ctx, ct, sizeof ct, key, server_key,
                                                          sizeof server_key, coins) == SABER_OK;
    saber_wipe(coins, sizeof coins);
    if (opened) {
        line_write(board_write, "session");
        line_write_hex(board_write, ct, sizeof ct);
        board_write('\n');
    }
    return opened;
}

/* The key is new in each session, so the reading's number is a nonce that never repeats. */
static void send_reading(const uint8_t key[SABER_SS_BYTES], uint32_t number, uint16_t value) {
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
    uint8_t key[SABER_SS_BYTES];

    if (!open_session(key)) {
        line_write(board_write, "error no source of randomness\n");
        return 1;
    }
    for (uint32_t number = 1; number <= READINGS; number++) {
        send_reading(key, number, (uint16_t)read_centidegrees());
    }
    saber_wipe(key, sizeof key);
    return 0;
}
