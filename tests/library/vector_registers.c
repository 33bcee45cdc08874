/* Prints, for a planted fault and then for each call with the profile in its argument, whether a
 * vector register is set. */
#include <stdio.h>
#include <string.h>

#include <saber/bulk.h>
#include <saber/profiles.h>

static saber_work work[SABER_BATCH_WORK_LEN(avx2, saber)];
static saber_expanded_pk public_key[SABER_EXPANDED_PK_LEN(avx2, saber)];
static saber_expanded_sk secret_key[SABER_EXPANDED_SK_LEN(avx2, saber)];
static uint8_t pk[SABER_PK_BYTES(saber)], sk[SABER_SK_BYTES(saber)], ct[SABER_CT_BYTES(saber)];
static uint8_t ss[SABER_SS_BYTES], coins[SABER_KEYGEN_COINS_BYTES];

static int has_32_registers;

__attribute__((noinline)) static void report(saber_status status) {
    uint8_t clear = 0;
    if (has_32_registers) {
        __asm__ volatile(".irp i, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
                         "vpord %%ymm\\i, %%ymm0, %%ymm0\n.endr"
                         :
                         :
                         : "xmm0");
    }
    __asm__ volatile(".irp i, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
                     "vpor %%ymm\\i, %%ymm0, %%ymm0\n.endr\n"
                     "vptest %%ymm0, %%ymm0\nsetz %0"
                     : "=r"(clear)
                     :
                     : "xmm0", "cc");
    puts(status ? "failed" : clear ? "clear" : "set");
}

int main(int argc, char **argv) {
    const saber_ctx ctx = {&saber_set_saber, saber_profile_by_name(argv[argc - 1]), work,
                           sizeof work};

    has_32_registers =
        ctx.profile == &saber_profile_fast && !strcmp(saber_kernels_name(), "avx512");
    __asm__ volatile("vzeroall\nvpcmpeqb %%ymm9, %%ymm9, %%ymm9" : : : "xmm9");
    report(SABER_OK);
    report(saber_keygen(&ctx, pk, sizeof pk, sk, sizeof sk, coins));
    report(saber_encaps(&ctx, ct, sizeof ct, ss, pk, sizeof pk, coins));
    report(saber_decaps(&ctx, ss, ct, sizeof ct, sk, sizeof sk));
    report(saber_expand_pk(&ctx, public_key, sizeof public_key, pk, sizeof pk));
    report(saber_expand_sk(&ctx, secret_key, sizeof secret_key, sk, sizeof sk));
    report(saber_encaps_expanded(&ctx, ct, sizeof ct, ss, public_key, sizeof public_key, coins));
    report(saber_decaps_expanded(&ctx, ss, ct, sizeof ct, secret_key, sizeof secret_key));
    report(saber_decaps_batch(&ctx, 1, ss, sizeof ss, ct, sizeof ct, sk, sizeof sk));
    return 0;
}
