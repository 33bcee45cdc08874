/* What the steps of a masked call share, and the rule that keeps the two shares apart.
 *
 * Only a gadget sees both shares. All else that touches one is a function that is not inlined,
 * and is called within SABER_EACH_SHARE. Such a function restores the general registers that it
 * must; saber_forget_share clears the others, the bus, and the stack that it used. So nothing of
 * one share is left there for the other to meet. */
#ifndef SABER_MASKED_CALL_H
#define SABER_MASKED_CALL_H

#include "kem/call.h"
#include "masked/generated/gadgets.h"
#include "saber/masked.h"

#define SABER_EACH_SHARE(call, i) \
    for (size_t i = 0; (i) < SABER_SHARES; saber_forget_share(call), (i)++)

enum {
    SABER_SHARES = 2,
    SABER_SEED_WORDS = SABER_SEED_BYTES / 4,
    SABER_STATE_WORDS = SABER_STATE_BYTES / 4,
    SABER_NIBBLE_WORDS = SABER_NIBBLES_BYTES / 4,
    SABER_MAX_MU = 10,
    SABER_PLANES = 16, /* a plane is one bit of each coefficient */
    SABER_GROUP = 32,  /* the coefficients in a word of a plane */
    SABER_GROUPS = SABER_N / SABER_GROUP
};

/* The gadgets know these layouts. */

typedef struct {
    saber_word share[SABER_SHARES][SABER_SEED_WORDS];
} saber_shared_seed;

typedef struct {
    struct {
        saber_word carry[SABER_GROUPS], sum[SABER_GROUPS];
    } share[SABER_SHARES];
    saber_word mask;
} saber_adder;

typedef struct {
    saber_word other_state[SABER_SHARES][SABER_STATE_WORDS];
    saber_word theta[SABER_SHARES][10], iota[2];
} saber_rounds;

/* While a secret is read or sampled. */
typedef struct {
    saber_word state[SABER_SHARES][SABER_STATE_WORDS];
    saber_nibbles s[SABER_SHARES][SABER_NIBBLE_WORDS]; /* each coefficient plus 8 */
    saber_word planes[SABER_SHARES][SABER_PLANES];
    union {
        saber_shared_seed r;
        saber_word squeezed[SABER_SHARES][SABER_MAX_MU];
    };
} saber_sampling;

typedef struct SABER_MAY_ALIAS {
    saber_lane public_state[SABER_STATE_LANES]; /* first: saber_begin_call puts the hash there */
    saber_shared_seed m, k;
    saber_word differs[SABER_SHARES];
    union {
        saber_residue sums[SABER_SHARES][SABER_N];
        saber_rounds rounds;
        saber_adder adder;
    };
    union {
        saber_residue scratch[SABER_N];
        saber_sampling sampling;
        saber_word planes[SABER_SHARES][SABER_PLANES][SABER_GROUPS]; /* of the sums */
    };
    saber_residue secrets[][SABER_SHARES][SABER_N]; /* prepared */
} saber_masked_work;

typedef struct {
    saber_call plain;        /* hashes public data; saber_forget_share resets its mark */
    saber_watermark earlier; /* the deepest of the marks that were reset */
    const saber_random *random;
    saber_masked_work *work;
    uint8_t rate, position; /* of the masked sponge, in lanes */
} saber_masked_call;

void saber_forget_share(saber_masked_call *call);

/* Every step that needs masks gives false as soon as the generator fails. */
bool saber_draw(const saber_masked_call *call, void *out, size_t size);

/* Steps on one share. Sizes are multiples of a lane. A void pointer may have any alignment. */
void saber_copy_share(saber_masked_call *call, void *out, const void *in, size_t size);
void saber_xor_share(saber_masked_call *call, void *out, const saber_word *in, size_t size);

SABER_INLINE saber_watermark *saber_mark_of(saber_masked_call *call) {
    return &call->plain.hash.mark;
}

/* Gives the mark of the whole call so far. */
SABER_INLINE const saber_watermark *saber_join_marks(saber_masked_call *call) {
    if (saber_mark_of(call)->lowest < call->earlier.lowest) {
        call->earlier.lowest = saber_mark_of(call)->lowest;
    }
    return &call->earlier;
}

#endif
