/* `exchanges SET PROFILE`: for each 128 bytes of coins that it reads, prints pk, sk, ct and ss, and
 * the secret of that ciphertext with its first bit flipped. All is hex, for Windows's sake. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <saber/saber.h>

static uint8_t pk[SABER_PK_BYTES(any)], sk[SABER_SK_BYTES(any)], ct[SABER_CT_BYTES(any)];
static uint8_t coins[SABER_KEYGEN_COINS_BYTES + SABER_ENCAPS_COINS_BYTES];
static uint8_t ss[SABER_SS_BYTES], opened[SABER_SS_BYTES];
static saber_work work[4096];

static int read_coins(void) {
    char digits[3] = "";

    for (size_t i = 0; i < sizeof coins; i++) {
        if (fread(digits, 1, 2, stdin) != 2) {
            return 0;
        }
        coins[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    return 1;
}

static void print(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        (void)putchar("0123456789abcdef"[bytes[i] >> 4]);
        (void)putchar("0123456789abcdef"[bytes[i] & 15]);
    }
    (void)putchar('\n');
}

static int exchange(const saber_ctx *ctx) {
    const size_t pk_len = saber_pk_bytes(ctx->set), sk_len = saber_sk_bytes(ctx->set),
                 ct_len = saber_ct_bytes(ctx->set);

    if (saber_keygen(ctx, pk, pk_len, sk, sk_len, coins) ||
        saber_encaps(ctx, ct, ct_len, ss, pk, pk_len, coins + SABER_KEYGEN_COINS_BYTES) ||
        saber_decaps(ctx, opened, ct, ct_len, sk, sk_len) || memcmp(ss, opened, sizeof ss) != 0) {
        return 1;
    }
    print(pk, pk_len);
    print(sk, sk_len);
    print(ct, ct_len);
    print(ss, sizeof ss);
    ct[0] ^= 1;
    const saber_status status = saber_decaps(ctx, opened, ct, ct_len, sk, sk_len);
    print(opened, sizeof opened);
    return status != SABER_OK;
}

int main(int argc, char **argv) {
    int failed = argc != 3;

    while (!failed && read_coins()) {
        const saber_ctx ctx = {saber_set_by_name(argv[1]), saber_profile_by_name(argv[2]), work,
                               sizeof work};
        failed = exchange(&ctx);
    }
    return failed;
}
