/* The library as it ships, for one PROFILE and SET, behind three functions for the meter. */
#include "image.h"

CONTEXT(SABER_WORK_LEN);

int bench_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return (int)saber_keygen(&ctx, pk, PK_BYTES, sk, SK_BYTES, coins);
}

int bench_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return (int)saber_encaps(&ctx, ct, CT_BYTES, ss, pk, PK_BYTES, coins);
}

int bench_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return (int)saber_decaps(&ctx, ss, ct, CT_BYTES, sk, SK_BYTES);
}
