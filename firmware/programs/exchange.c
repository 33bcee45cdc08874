/* A whole exchange on one device, from coins 0, 1, 2..., to show how little RAM it takes.
 * It prints `ok PK CT SS SS`: the secret as encapsulated, then as decapsulated. */
#include "board.h"
#include "context.h"
#include "line.h"

static saber_work work[WORK_LEN(SET)];
static uint8_t pk[PK_BYTES], sk[SK_BYTES], ct[CT_BYTES], ss[SABER_SS_BYTES];

static const uint8_t *count_from(uint8_t first, uint8_t *coins, size_t size) {
    for (size_t i = 0; i < size; i++) {
        coins[i] = (uint8_t)(first + i);
    }
    return coins;
}

int main(void) {
    static const saber_ctx ctx = {THE_SET, THE_PROFILE, work, sizeof work};
    uint8_t other[SABER_SS_BYTES];

    /* Coins borrow a buffer that is not yet in use. */
    if (saber_keygen(&ctx, pk, sizeof pk, sk, sizeof sk,
                     count_from(0, ct, SABER_KEYGEN_COINS_BYTES)) ||
        saber_encaps(&ctx, ct, sizeof ct, ss, pk, sizeof pk,
                     count_from(SABER_KEYGEN_COINS_BYTES, other, SABER_ENCAPS_COINS_BYTES)) ||
        saber_decaps(&ctx, other, ct, sizeof ct, sk, sizeof sk)) {
        line_write(board_write, "error the library refused a call\n");
        return 1;
    }
    line_write(board_write, "ok");
    line_write_hex(board_write, pk, sizeof pk);
    line_write_hex(board_write, ct, sizeof ct);
    line_write_hex(board_write, ss, sizeof ss);
    line_write_hex(board_write, other, sizeof other);
    board_write('\n');
    return 0;
}
