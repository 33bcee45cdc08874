/* Answers `record SET COINS COINS` with `ok CT SS SS SS`, all by expanded keys: an encapsulation,
 * its decapsulation, and that of the ciphertext with its first bit flipped. */
#include <saber/bulk.h>

#include "board.h"
#include "context.h"
#include "line.h"

static saber_work work[WORK_LEN(any)];
static saber_expanded_pk public_key[EXPAND(SABER_EXPANDED_PK_LEN, PROFILE, any)];
static saber_expanded_sk secret_key[EXPAND(SABER_EXPANDED_SK_LEN, PROFILE, any)];
static uint8_t coins[SABER_KEYGEN_COINS_BYTES + SABER_ENCAPS_COINS_BYTES], ss[3][SABER_SS_BYTES];
static uint8_t pk[SABER_PK_BYTES(any)], sk[SABER_SK_BYTES(any)], ct[SABER_CT_BYTES(any)];

static bool exchange(const saber_ctx *ctx, size_t ct_len) {
    if (saber_keygen(ctx, pk, sizeof pk, sk, sizeof sk, coins) ||
        saber_expand_pk(ctx, public_key, sizeof public_key, pk, saber_pk_bytes(ctx->set)) ||
        saber_expand_sk(ctx, secret_key, sizeof secret_key, sk, saber_sk_bytes(ctx->set))) {
        return false;
    }
    saber_wipe(pk, sizeof pk);
    saber_wipe(sk, sizeof sk);

    bool failed = saber_encaps_expanded(ctx, ct, sizeof ct, ss[0], public_key, sizeof public_key,
                                        coins + SABER_KEYGEN_COINS_BYTES);
    for (size_t i = 1; i <= 2; i++, ct[0] ^= 1) {
        failed =
            failed || saber_decaps_expanded(ctx, ss[i], ct, ct_len, secret_key, sizeof secret_key);
    }
    return !failed;
}

int main(void) {
    line in;

    line_write(board_write, "ready\n");
    while (line_read(&in, board_read, coins, sizeof coins)) {
        const saber_ctx ctx = {saber_set_by_name(in.subject), THE_PROFILE, work, sizeof work};

        line_write(board_write, exchange(&ctx, saber_ct_bytes(ctx.set)) ? "ok" : "error");
        line_write_hex(board_write, ct, saber_ct_bytes(ctx.set));
        for (size_t i = 0; i < 3; i++) {
            line_write_hex(board_write, ss[i], SABER_SS_BYTES);
        }
        board_write('\n');
    }
    return 0;
}
