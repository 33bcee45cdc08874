#include "masked/secrets.h"

#include "masked/key.h"
#include "masked/planes.h"
#include "masked/sponge.h"
#include "share_kernels.h"

/* Eight nibbles take six random words, and borrow a seventh from the next eight. */
enum { MASKS_FOR_EIGHT = 6, MASK_WORDS = MASKS_FOR_EIGHT * SABER_NIBBLE_WORDS + 1 };

SABER_NOINLINE static void prepare_share(saber_masked_call *call, unsigned j, size_t share) {
    SABER_SHARE_MULTIPLIER.prepare(call->work->secrets[j][share], call->work->sums[share],
                                   saber_mark_of(call));
}

/* From Boolean shares of nibbles, through integers that add up. */
static bool take_secret(saber_masked_call *call, unsigned j) {
    saber_masked_work *const work = call->work;
    const saber_word *masks = (const saber_word *)work->sums;

    saber_mark_stack(saber_mark_of(call), SABER_GADGETS_FRAME);
    if (!saber_draw(call, work->sums, MASK_WORDS * sizeof *masks)) {
        return false;
    }
    for (size_t i = 0; i < SABER_NIBBLE_WORDS; i++, masks += MASKS_FOR_EIGHT) {
        saber_gadget_widen_nibbles((saber_word *)work->secrets[j][0] + 8 * i,
                                   work->sampling.s[0] + i, masks, saber_mark_of(call));
    }
    SABER_EACH_SHARE(call, i) {
        prepare_share(call, j, i);
    }
    return true;
}

SABER_NOINLINE static void load_nibbles(saber_nibbles *out, const uint8_t *in,
                                        saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_NIBBLE_WORDS; i++) {
        out[i] = saber_load32(in + 4 * i);
    }
}

bool saber_masked_load_secret(saber_masked_call *call, unsigned j, const uint8_t *key) {
    key += (size_t)j * SABER_NIBBLES_BYTES;
    SABER_EACH_SHARE(call, i) {
        load_nibbles(call->work->sampling.s[i], key + saber_key_share_at(&call->plain.params, i),
                     saber_mark_of(call));
    }
    return take_secret(call, j);
}

/* In the order that leaves the nibbles in theirs. */
SABER_INLINE void spread_fields(saber_coef out[SABER_GROUP], const uint8_t *in, unsigned mu) {
    for (size_t eight = 0; eight < 4; eight++, in += mu) {
        SABER_UNROLL
        for (unsigned i = 0; i < 8; i++) {
            out[4 * (size_t)i + eight] = (saber_coef)saber_field(in, mu, i);
        }
    }
}

SABER_NOINLINE static void fields_to_planes(saber_word *planes, const uint8_t *in, unsigned mu,
                                            saber_watermark *mark) {
    saber_coef fields[SABER_GROUP];

    if (mu == 6) {
        spread_fields(fields, in, 6);
    } else if (mu == 8) {
        spread_fields(fields, in, 8);
    } else {
        spread_fields(fields, in, 10);
    }
    saber_to_planes(planes, 1, fields, mark);
}

SABER_NOINLINE static void planes_to_nibbles(saber_nibbles *out, const saber_word *planes,
                                             saber_watermark *mark) {
    uint32_t x[4];

    saber_mark_stack(mark, 0);
    SABER_UNROLL
    for (size_t i = 0; i < 4; i++) {
        x[i] = planes[i];
    }
    saber_transpose_four(x, 1);
    SABER_UNROLL
    for (size_t i = 0; i < 4; i++) {
        out[i] = x[i];
    }
}

bool saber_masked_sample_secret(saber_masked_call *call, unsigned j) {
    saber_sampling *const sampling = &call->work->sampling;
    saber_watermark *const mark = saber_mark_of(call);
    const unsigned mu = call->plain.params.mu;

    saber_mark_stack(mark, SABER_GADGETS_FRAME);
    for (size_t group = 0; group < SABER_GROUPS; group++) {
        saber_masked_squeeze(call, sampling->squeezed, sizeof sampling->squeezed[0], mu / 2);
        SABER_EACH_SHARE(call, i) {
            fields_to_planes(sampling->planes[i], (const uint8_t *)sampling->squeezed[i], mu, mark);
        }
        (mu == 6   ? saber_gadget_binomial_6
         : mu == 8 ? saber_gadget_binomial_8
                   : saber_gadget_binomial_10)(sampling->planes[0], mark);
        SABER_EACH_SHARE(call, i) {
            planes_to_nibbles(sampling->s[i] + 4 * group, sampling->planes[i], mark);
        }
    }
    return take_secret(call, j);
}
