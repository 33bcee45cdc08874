/* Agrees a level-3 key with a server in 2 KB of RAM. Each side encapsulates to the other's public
 * key, and the key comes from both secrets. The chip speaks in lines:
 *
 *     ct HEX      a piece of its ciphertext
 *     need HEX    so many bytes of the server's, raw: the UART holds one, so they must be asked for
 *     ok HEX      a check that only a holder of the key can repeat */
#include <saber/sha3.h>
#include <saber/stream.h>

#include "board.h"
#include "coins.h"
#include "line.h"

/* In flash, written along with the program. */
extern const struct { uint8_t sk[SABER_SK_BYTES(saber)], server_pk[SABER_PK_BYTES(saber)]; } keys;

static union {
    saber_work work[SABER_STREAM_WORK_LEN(tiny, saber)];
    saber_sha3_state hash;
} memory;

/* The second holds the coins at first. In the end they become the key and its check. */
static uint8_t secrets[2][SABER_SS_BYTES];

static void say(const char *word, const uint8_t *bytes, size_t size) {
    line_write(board_write, word);
    line_write_hex(board_write, bytes, size);
    board_write('\n');
}

static int send(void *user, const uint8_t *bytes, size_t size) {
    (void)user;
    say("ct", bytes, size);
    return 0;
}

static int receive(void *user, uint8_t *bytes, size_t size) {
    const uint8_t count = (uint8_t)size;

    (void)user;
    say("need", &count, 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)board_read();
    }
    return 0;
}

static bool agree(void) {
    static const saber_ctx ctx = {&saber_set_saber, &saber_profile_tiny, memory.work,
                                  sizeof memory.work};
    static const saber_io io = {.send = send, .receive = receive};

    return !saber_stream_encaps(&ctx, &io, secrets[0], keys.server_pk, sizeof keys.server_pk,
                                secrets[1]) &&
           !saber_stream_decaps(&ctx, &io, secrets[1], keys.sk, sizeof keys.sk) &&
           !saber_sha3_start(&memory.hash, &saber_profile_tiny, SABER_SHA3_512) &&
           !saber_sha3_absorb(&memory.hash, secrets, sizeof secrets) &&
           !saber_sha3_finish(&memory.hash, (uint8_t *)secrets, sizeof secrets);
}

int main(void) {
    if (!coins_draw(secrets[1])) {
        line_write(board_write, "error no source of randomness\n");
    } else if (!agree()) {
        line_write(board_write, "error the library refused a call\n");
    } else {
        say("ok", secrets[1], sizeof secrets[1]); /* an application goes on to use secrets[0] */
    }
    saber_wipe(secrets, sizeof secrets);
    return 0;
}
