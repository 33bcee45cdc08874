/* Answers `record SET COINS COINS` with `ok PK SK CT SS SS`. QEMU's UARTs receive slowly, and
 * unlike the test port this program is sent no key, so it can cover every set with every profile.
 */
#include "board.h"
#include "context.h"
#include "line.h"

static saber_work work[WORK_LEN(any)];
static uint8_t coins[SABER_KEYGEN_COINS_BYTES + SABER_ENCAPS_COINS_BYTES], ss[SABER_SS_BYTES];
static uint8_t sk[SABER_SK_BYTES(any)], pk_or_ct[SABER_CT_BYTES(any)];

static void show(saber_status status, const uint8_t *bytes, size_t size) {
    line_write_hex(board_write, bytes, status ? 0 : size);
}

int main(void) {
    line in;

    line_write(board_write, "ready\n");
    while (line_read(&in, board_read, coins, sizeof coins)) {
        const saber_set *set = saber_set_by_name(in.subject);
        const saber_ctx ctx = {set, THE_PROFILE, work, sizeof work};
        const size_t pk_len = saber_pk_bytes(set);
        const size_t sk_len = saber_sk_bytes(set);
        const size_t ct_len = saber_ct_bytes(set);
        const uint8_t *pk_in_sk = sk + sk_len - 64 - pk_len;

        line_write(board_write, "ok");
        show(saber_keygen(&ctx, pk_or_ct, pk_len, sk, sk_len, coins), pk_or_ct, pk_len);
        show(SABER_OK, sk, sk_len);
        show(saber_encaps(&ctx, pk_or_ct, ct_len, ss, pk_in_sk, pk_len,
                          coins + SABER_KEYGEN_COINS_BYTES),
             pk_or_ct, ct_len);
        show(SABER_OK, ss, sizeof ss);
        saber_wipe(ss, sizeof ss);
        show(saber_decaps(&ctx, ss, pk_or_ct, ct_len, sk, sk_len), ss, sizeof ss);
        board_write('\n');
    }
    return 0;
}
