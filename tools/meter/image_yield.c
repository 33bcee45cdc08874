/* KIND=yield: the plain calls, with a profile that yields. */
#include <saber/yield.h>

#include "image.h"

CONTEXT(SABER_WORK_LEN);

/* The meter finds the yields by this name. */
static void on_yield(void *user) {
    (void)user;
}

static const saber_ctx *yielding(void) {
    static saber_yield_storage storage;
    static saber_ctx own;

    own.set = ctx.set;
    own.profile = saber_profile_with_yield(&storage, ctx.profile, on_yield, NULL);
    own.work = ctx.work;
    own.work_size = ctx.work_size;
    return &own;
}

int bench_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return (int)saber_keygen(yielding(), pk, PK_BYTES, sk, SK_BYTES, coins);
}

int bench_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return (int)saber_encaps(yielding(), ct, CT_BYTES, ss, pk, PK_BYTES, coins);
}

int bench_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return (int)saber_decaps(yielding(), ss, ct, CT_BYTES, sk, SK_BYTES);
}
