#include "masked/rounding.h"

#include "masked/planes.h"
#include "share_kernels.h"

enum { MESSAGE_PLANE = SABER_NOISE_BITS + SABER_P_BITS - 1 };

SABER_INLINE void subtract_fields_of(saber_coef *v, const uint8_t *packed, unsigned width,
                                     unsigned shift, uint32_t addend) {
    for (const saber_coef *end = v + SABER_N; v != end; packed += width) {
        SABER_UNROLL
        for (unsigned i = 0; i < 8; i++, v++) {
            *v = (saber_coef)(*v + addend - (saber_field(packed, width, i) << shift));
        }
    }
}

/* What is public goes into one share: the rounding's addend, less the fields in their place. Then
 * the product rounds to them if the bits in that place are zero. */
SABER_NOINLINE static void subtract_fields(saber_masked_call *call, const uint8_t *packed,
                                           saber_rounding rounding) {
    saber_coef *const v = (saber_coef *)call->work->sums[0];
    const uint32_t addend = (uint32_t)rounding.addend << SABER_NOISE_BITS;

    saber_mark_stack(saber_mark_of(call), 0);
    if (rounding.width == SABER_P_BITS) {
        subtract_fields_of(v, packed, SABER_P_BITS, SABER_PLANES - SABER_P_BITS, addend);
    } else if (rounding.width == 3) {
        subtract_fields_of(v, packed, 3, MESSAGE_PLANE + 1 - 3, addend);
    } else if (rounding.width == 4) {
        subtract_fields_of(v, packed, 4, MESSAGE_PLANE + 1 - 4, addend);
    } else {
        subtract_fields_of(v, packed, 6, MESSAGE_PLANE + 1 - 6, addend);
    }
}

/* Modulo 1024, subtracting 512 m flips a plane. */
SABER_NOINLINE static void flip_by_message(saber_word *plane, const saber_word *m,
                                           saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_GROUPS; i++) {
        plane[i] ^= saber_load32_aligned((const uint8_t *)(m + i));
    }
}

SABER_NOINLINE static void plane_to_message(saber_word *m, const saber_word *plane,
                                            saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_GROUPS; i++) {
        saber_store32_aligned((uint8_t *)(m + i), plane[i]);
    }
}

/* The adder starts with a shared zero for a carry, and with the masks of its two addends. */
static bool start_adding(saber_masked_call *call, const uint8_t *packed, saber_rounding rounding,
                         const saber_shared_seed *m) {
    saber_masked_work *const work = call->work;
    saber_adder *const adder = &work->adder;

    SABER_EACH_SHARE(call, i) {
        if (i == 0) {
            subtract_fields(call, packed, rounding);
        }
        for (size_t group = 0; group < SABER_GROUPS; group++) {
            saber_to_planes(work->planes[i][0] + group, SABER_GROUPS,
                            (const saber_coef *)work->sums[i] + SABER_GROUP * group,
                            saber_mark_of(call));
        }
        if (m) {
            flip_by_message(work->planes[i][MESSAGE_PLANE], m->share[i], saber_mark_of(call));
        }
    }
    if (!saber_draw(call, &adder->share[1], sizeof *adder - sizeof adder->share[0])) {
        return false;
    }
    saber_copy_share(call, adder->share[0].carry, adder->share[1].carry,
                     sizeof adder->share[0].carry);
    saber_scrub();
    return true;
}

SABER_INLINE void add_plane(saber_masked_call *call, size_t plane) {
    saber_mark_stack(saber_mark_of(call), SABER_GADGETS_FRAME);
    saber_gadget_add_plane((saber_word *)&call->work->adder, call->work->planes[0][plane],
                           saber_mark_of(call));
}

SABER_INLINE void note_sum(saber_masked_call *call) {
    saber_mark_stack(saber_mark_of(call), SABER_GADGETS_FRAME);
    saber_gadget_or_plane(call->work->differs, call->work->adder.share[0].sum, saber_mark_of(call));
}

bool saber_masked_recover_message(saber_masked_call *call, const uint8_t *cm) {
    saber_rounding rounding = saber_rounding_of_cm(&call->plain.params);

    rounding.addend = saber_rounding_of_m(&call->plain.params).addend;
    if (!start_adding(call, cm, rounding, NULL)) {
        return false;
    }
    for (size_t plane = 0; plane <= MESSAGE_PLANE; plane++) {
        add_plane(call, plane);
    }
    SABER_EACH_SHARE(call, i) {
        plane_to_message(call->work->m.share[i], call->work->adder.share[i].sum,
                         saber_mark_of(call));
    }
    return true;
}

/* A shared zero: both shares are the mask, which no secret has met. */
bool saber_begin_comparison(saber_masked_call *call) {
    saber_word *const differs = call->work->differs;

    if (!saber_draw(call, &differs[1], sizeof differs[1])) {
        return false;
    }
    differs[0] = differs[1];
    saber_scrub();
    return true;
}

bool saber_compare_rounded(saber_masked_call *call, const uint8_t *packed, saber_rounding rounding,
                           const saber_shared_seed *m) {
    const size_t first = SABER_NOISE_BITS + (size_t)rounding.shift;

    if (!start_adding(call, packed, rounding, m)) {
        return false;
    }
    for (size_t plane = 0; plane < first + rounding.width; plane++) {
        add_plane(call, plane);
        if (plane >= first) {
            note_sum(call);
        }
    }
    return true;
}

/* Copies of one word must not share a mask, so each gets a fresh one. */
SABER_NOINLINE static void rotate_copies(saber_masked_call *call, size_t share, unsigned step) {
    saber_adder *const adder = &call->work->adder;
    uint32_t word = call->work->differs[share];

    saber_mark_stack(saber_mark_of(call), 0);
    for (size_t i = 0; i < SABER_GROUPS; i++, word = word << step | word >> (32 - step)) {
        adder->share[share].sum[i] = word ^ adder->share[1].sum[i];
    }
}

/* ORs the word with itself, turned by 0 to 7 and then by the multiples of 4. */
bool saber_end_comparison(saber_masked_call *call) {
    saber_word *const masks = call->work->adder.share[1].sum;

    for (unsigned step = 1; step <= 4; step *= 4) {
        if (!saber_draw(call, masks, SABER_GROUPS * sizeof *masks)) {
            return false;
        }
        SABER_EACH_SHARE(call, i) {
            rotate_copies(call, i, step);
        }
        note_sum(call);
    }
    return true;
}
