/* The device's half of `make demo`. No secret crosses the wire:
 *
 *     host    public-key SET PK
 *     device  ciphertext SET CT
 *     device  proof device SHA3-256("device" || secret)      labels are padded to 8 bytes with 0
 *     host    proof host SHA3-256("host" || secret)
 *     device  confirmed
 */
#include "board.h"
#include "bytes.h"
#include "coins.h"
#include "context.h"
#include "line.h"
#include "sym/sponge.h"

enum { LABEL_BYTES = 8, PROOF_BYTES = 32 };

static saber_work work[WORK_LEN(SET)];
static uint8_t pk[PK_BYTES], ct[CT_BYTES], secret[SABER_SS_BYTES];

static void prove(uint8_t proof[PROOF_BYTES], const char label[LABEL_BYTES]) {
    uint8_t message[LABEL_BYTES + SABER_SS_BYTES];
    saber_hash hash;

    saber_copy(message, label, LABEL_BYTES);
    saber_copy(message + LABEL_BYTES, secret, SABER_SS_BYTES);
    saber_hash_attach(&hash, &saber_sha3, THE_PROFILE->keccak, work);
    saber_hash_h(&hash, proof, message, sizeof message);
    saber_wipe(message, sizeof message);
    saber_wipe(work, sizeof work);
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
    return error || !saber_difference(theirs, expected, sizeof theirs) ? error : "wrong proof";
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
