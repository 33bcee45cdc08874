/* The device's half of `make demo`. No secret crosses the wire:
 *
 *     host    public-key SET PK
 *     device  ciphertext SET CT
 *     device  proof device SHA3-256("device" || secret)      labels are padded to 8 bytes with 0
 *     host    proof host SHA3-256("host" || secret)
 *     device  confirmed
 */
#include <saber/sha3.h>

#include "board.h"
#include "coins.h"
#include "context.h"
#include "line.h"

enum { LABEL_BYTES = 8, PROOF_BYTES = 32 };

static saber_work work[WORK_LEN(SET)];
static uint8_t pk[PK_BYTES], ct[CT_BYTES], secret[SABER_SS_BYTES];

static void prove(uint8_t proof[PROOF_BYTES], const char label[LABEL_BYTES]) {
    saber_sha3_state hash;

    saber_sha3_start(&hash, THE_PROFILE, SABER_SHA3_256);
    saber_sha3_absorb(&hash, label, LABEL_BYTES);
    saber_sha3_absorb(&hash, secret, sizeof secret);
    saber_sha3_finish(&hash, proof, PROOF_BYTES);
}

/* It looks at every byte, so its time does not tell where they differ. */
static bool proofs_differ(const uint8_t *a, const uint8_t *b) {
    volatile uint8_t difference = 0;

    for (size_t i = 0; i < PROOF_BYTES; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference != 0;
}

static const char *receive(const char *command, const char *subject, uint8_t *out, size_t size) {
    line in;

    line_read(&in, board_read, out, size);
    if (!line_word_is(in.command, command) || !line_word_is(in.subject, subject)) {
        return "unexpected message";
    }
    const char *error = line_check(&in, LINE_WORDS + 1);
    return error || in.digits[0] == 2 * size ? error : "wrong length";
}

static void send(const char *command, const char *subject, const uint8_t *bytes, size_t size) {
    line_write(board_write, command);
    board_write(' ');
    line_write(board_write, subject);
    line_write_hex(board_write, bytes, size);
    board_write('\n');
}

static const char *encapsulate(void) {
    const saber_ctx ctx = {THE_SET, THE_PROFILE, work, sizeof work};
    uint8_t coins[SABER_ENCAPS_COINS_BYTES];

    if (!coins_draw(coins)) {
        return "no source of randomness";
    }
    const saber_status status = saber_encaps(&ctx, ct, sizeof ct, secret, pk, sizeof pk, coins);
    saber_wipe(coins, sizeof coins);
    return status ? saber_status_text(status) : NULL;
}

static const char *exchange(void) {
    static const char device[LABEL_BYTES] = "device";
    static const char host[LABEL_BYTES] = "host";
    uint8_t ours[PROOF_BYTES];
    uint8_t expected[PROOF_BYTES];
    uint8_t theirs[PROOF_BYTES];
    const char *error = receive("public-key", saber_set_name(THE_SET), pk, sizeof pk);

    error = error ? error : encapsulate();
    if (error) {
        return error;
    }
    prove(ours, device);
    prove(expected, host);
    send("ciphertext", saber_set_name(THE_SET), ct, sizeof ct);
    send("proof", device, ours, sizeof ours);
    error = receive("proof", host, theirs, sizeof theirs);
    return error || !proofs_differ(theirs, expected) ? error : "wrong proof";
}

int main(void) {
    line_write(board_write, "ready ");
    line_write(board_write, board_name);
    board_write('\n');

    const char *error = exchange();
    saber_wipe(secret, sizeof secret);
    line_write(board_write, error ? "error " : "confirmed");
    line_write(board_write, error ? error : "");
    board_write('\n');
    return 0;
}
