/* The library as it ships, for one PROFILE and SET, behind three functions for the meter. */
#include <saber/profiles.h>

#define EXPAND(macro, ...) macro(__VA_ARGS__)
#define CONTEXT(profile, set)                             \
    static saber_work work[SABER_WORK_LEN(profile, set)]; \
    static const saber_ctx ctx = {&saber_set_##set, &saber_profile_##profile, work, sizeof work}

EXPAND(CONTEXT, PROFILE, SET);

enum {
    PK_BYTES = EXPAND(SABER_PK_BYTES, SET),
    SK_BYTES = EXPAND(SABER_SK_BYTES, SET),
    CT_BYTES = EXPAND(SABER_CT_BYTES, SET)
};

int bench_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return (int)saber_keygen(&ctx, pk, PK_BYTES, sk, SK_BYTES, coins);
}

int bench_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return (int)saber_encaps(&ctx, ct, CT_BYTES, ss, pk, PK_BYTES, coins);
}

int bench_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return (int)saber_decaps(&ctx, ss, ct, CT_BYTES, sk, SK_BYTES);
}
