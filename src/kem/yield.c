/* A profile whose multipliers first call back, for saber/yield.h. The scheme knows nothing of it.
 */
#include "saber/yield.h"

#include "bytes.h"
#include "kem/call.h"

typedef struct SABER_MAY_ALIAS {
    saber_multiplier multiplier;
    void (*multiply)(const saber_product *product); /* the base's */
    void (*yield)(void *user);
    void *user;
} yielding_multiplier;

typedef struct SABER_MAY_ALIAS {
    saber_profile profile;
    yielding_multiplier by_rows, by_columns;
} yielding_profile;

_Static_assert(sizeof(yielding_profile) <= sizeof(saber_yield_storage), "the public size is fixed");

/* A product's mark lies in its call. */
SABER_INLINE const saber_profile *profile_of(const saber_product *product) {
    const uint8_t *const call = (const uint8_t *)product->mark - offsetof(saber_call, hash.mark);
    return ((const saber_call *)(const void *)call)->ctx->profile;
}

SABER_INLINE void yield_and_multiply(const void *multiplier, const saber_product *product) {
    const yielding_multiplier *const self = multiplier;

    self->yield(self->user);
    self->multiply(product);
}

static void multiply_by_rows(const saber_product *product) {
    yield_and_multiply(profile_of(product)->by_rows, product);
}

static void multiply_by_columns(const saber_product *product) {
    yield_and_multiply(profile_of(product)->by_columns, product);
}

const saber_profile *saber_profile_with_yield(saber_yield_storage *storage,
                                              const saber_profile *base, void (*yield)(void *user),
                                              void *user) {
    yielding_profile *const own = (void *)storage;

    if (!storage || !base || !yield || base->by_rows->multiply == multiply_by_rows) {
        return NULL;
    }
    saber_copy_struct(&own->profile, base, sizeof *base);
    saber_copy_struct(&own->by_rows, base->by_rows, sizeof *base->by_rows);
    saber_copy_struct(&own->by_columns, base->by_columns, sizeof *base->by_columns);
    own->by_rows.multiply = base->by_rows->multiply;
    own->by_columns.multiply = base->by_columns->multiply;
    own->by_rows.multiplier.multiply = multiply_by_rows;
    own->by_columns.multiplier.multiply = multiply_by_columns;
    own->by_rows.multiplier.multiply_two = NULL; /* it would pass two products by */
    own->by_rows.yield = own->by_columns.yield = yield;
    own->by_rows.user = own->by_columns.user = user;
    own->profile.by_rows = &own->by_rows.multiplier;
    own->profile.by_columns = &own->by_columns.multiplier;
#if defined(SABER_WIDE) /* src/wide has no saber_multiplier */
    own->profile.vectors = NULL;
    own->profile.needs_vectors = false;
#endif
    return &own->profile;
}
