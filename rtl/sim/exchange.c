/* One exchange at each level, through the driver: the simulation target of rtl/saber.core. */
#include <stdio.h>
#include <string.h>

#include "coprocessor.h"
#include "saber_hw.h"

static int failed(const saber_hw_ctx *ctx, const char *operation, saber_hw_status status) {
    printf("level %u, %s: %s in %u cycles\n", ctx->level, operation, saber_hw_status_text(status),
           saber_hw_cycles(ctx));
    return status != SABER_HW_OK;
}

static int exchange_fails(const saber_hw_ctx *ctx) {
    static const uint8_t coins[96] = {1, 2, 3}; /* a product needs random ones */
    uint8_t pk[1312], sk[3040], ct[1472], sent[32], received[32];
    size_t pk_len = saber_hw_pk_bytes(ctx->level), sk_len = saber_hw_sk_bytes(ctx->level),
           ct_len = saber_hw_ct_bytes(ctx->level);

    return failed(ctx, "keygen", saber_hw_keygen(ctx, pk, sizeof pk, sk, sizeof sk, coins)) ||
           failed(ctx, "encaps", saber_hw_encaps(ctx, ct, sizeof ct, sent, pk, pk_len, coins)) ||
           failed(ctx, "decaps", saber_hw_decaps(ctx, received, ct, ct_len, sk, sk_len)) ||
           memcmp(sent, received, sizeof sent) != 0;
}

int main(void) {
    const uint32_t levels[] = {SABER_HW_LEVEL_LIGHTSABER, SABER_HW_LEVEL_SABER,
                               SABER_HW_LEVEL_FIRESABER};
    saber_hw_ctx ctx = {0, sim_read, sim_write, sim_open(1), 0};

    for (size_t i = 0; i < 3; i++) {
        ctx.level = levels[i];
        if (exchange_fails(&ctx)) {
            puts("FAIL");
            return 1;
        }
    }
    puts("PASS: the shared secrets agree");
    return 0;
}
