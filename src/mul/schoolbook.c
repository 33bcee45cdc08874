#include "mul/schoolbook.h"

#include "bytes.h"
#include "source.h"

#if !defined(SABER_ARCH_NOMUL)
enum {
    BLOCK = 8,
    BLOCKS = SABER_N / BLOCK,
    POINTS = 27,
    STEP = 2 * BLOCK, /* coefficients read at a time */
    STEPS = SABER_N / STEP,
    HIGH = 32 - SABER_Q_BITS,
    BOTH_FIELDS = 1 + (1 << HIGH),
    LOW_BIAS = 1 << (HIGH - 1) /* keeps the low field from borrowing */
};
#define SUM_MASK (((1U << SABER_Q_BITS) - 1) * BOTH_FIELDS)

/* A low field holds one block product on top of two 13-bit values. */
_Static_assert(BLOCK * 5 * (1 << (SABER_Q_BITS - 1)) + (2 << SABER_Q_BITS) <= LOW_BIAS,
               "the low field must not carry into the high one");

typedef struct {
    saber_lane packed[5]; /* the last lane of the step before, and up to four more */
    saber_centred window[2 * STEP];
    saber_centred head[STEP]; /* the first step, which follows the last, negated: x^256 = -1 */
} scratch_layout;
_Static_assert(sizeof(scratch_layout) == SABER_SCRATCH_OF(saber_mul_schoolbook),
               "see the catalogue");

SABER_INLINE void subtract_each(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t count) {
    SABER_UNROLL
    for (size_t i = 0; i < count; i++) {
        out[i] = a[i] - b[i];
    }
}

SABER_INLINE void add_each(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t count) {
    SABER_UNROLL
    for (size_t i = 0; i < count; i++) {
        out[i] = a[i] + b[i];
    }
}

SABER_INLINE void evaluate1(saber_word *points, const uint32_t *t) {
    points[0] = t[0];
}

SABER_INLINE void apply1(uint32_t *out, const saber_word *points, const uint32_t *v,
                         uint32_t bias) {
    out[0] = points[0] * v[0] + bias;
}

/* One level of Karatsuba, over the level of half its size, which has `third` points.
 *   evaluate: a Toeplitz matrix becomes its diagonal block, and the two others less that one.
 *   apply:    out = matrix * v + bias. The first of the three half products reaches every row.
 * A macro, since gcc -Og refuses to inline through two function pointers. */
#define LEVEL(size, half, third)                                                              \
    SABER_INLINE void evaluate##size(saber_word *points, const uint32_t *t) {                 \
        uint32_t above[size], below[size];                                                    \
        evaluate##half(points, t + half);                                                     \
        subtract_each(above, t, t + half, size - 1);                                          \
        evaluate##half(points + third, above);                                                \
        subtract_each(below, t + size, t + half, size - 1);                                   \
        evaluate##half(points + 2 * third, below);                                            \
    }                                                                                         \
    SABER_INLINE void apply##size(uint32_t *out, const saber_word *points, const uint32_t *v, \
                                  uint32_t bias) {                                            \
        uint32_t folded[half], shared[half];                                                  \
        add_each(folded, v, v + half, half);                                                  \
        apply##half(shared, points, folded, bias);                                            \
        apply##half(out, points + third, v + half, 0);                                        \
        apply##half(out + half, points + 2 * third, v, 0);                                    \
        add_each(out, out, shared, half);                                                     \
        add_each(out + half, out + half, shared, half);                                       \
    }

LEVEL(2, 1, 1)
LEVEL(4, 2, 3)
LEVEL(8, 4, 9)

/* Nibbles plus 8, or 8 less the nibbles where `negate` is all ones. */
SABER_INLINE uint32_t lift(uint32_t nibbles, uint32_t negate) {
    return (nibbles ^ 0x88888888 ^ negate) + (negate & 0x11111111);
}

/* Two lifted blocks become the low and high fields of v, three nibbles at a time. */
SABER_INLINE void spread(uint32_t v[BLOCK], uint32_t low, uint32_t high) {
    SABER_UNROLL
    for (size_t i = 0; i < BLOCK; i++) {
        const size_t skip = i < 3 ? 0 : i < 6 ? 12 : 24;
        const uint32_t three = (low >> skip & 0xFFF) | high >> skip << HIGH;
        v[i] = (three >> (4 * i - skip) & 15 * BOTH_FIELDS) - 8 * BOTH_FIELDS;
    }
}

static void sweep_portable(saber_word *sum, const saber_nibbles *s, size_t first,
                           const saber_centred *window, size_t gap, saber_watermark *mark) {
    const saber_centred *high = window + STEP + 1, *low = high - gap * BLOCK;
    const saber_nibbles *next = s + first;
    uint32_t t[2 * BLOCK - 1], negate = ~0U, previous = gap == 2 ? lift(next[-2], negate) : 0;
    saber_word points[POINTS];

    saber_mark_stack(mark, 0);
    SABER_UNROLL
    for (size_t i = 0; i < 2 * BLOCK - 1; i++) {
        t[i] = (uint32_t)low[i] + ((uint32_t)high[i] << HIGH);
    }
    evaluate8(points, t);
    for (const saber_word *end = sum + SABER_N / 2; sum != end; sum += BLOCK) {
        const uint32_t current = lift(next[0], negate);
        uint32_t v[BLOCK], out[BLOCK];

        spread(v, gap == 2 ? previous : lift(next[-1], negate), current);
        apply8(out, points, v, LOW_BIAS);
        if (gap == 2) {
            SABER_UNROLL
            for (size_t i = 0; i < BLOCK; i++) {
                sum[i] += out[i] >> HIGH;
            }
        } else {
            SABER_UNROLL
            for (size_t i = 0; i < BLOCK; i++) {
                sum[i] = (sum[i] + out[i]) & SUM_MASK;
            }
        }
        previous = current;
        if (next == s + BLOCKS - 1) {
            next = s + 1;
            negate = 0;
        } else {
            next += 2;
        }
    }
}

SABER_INLINE size_t lanes_before(size_t step, unsigned width) {
    return (step * STEP * width + 63) / 64;
}

/* Moves the window on by one step. Its bits begin in packed[0] unless they begin a lane. */
SABER_NOINLINE static void slide(scratch_layout *scratch, size_t step, unsigned width,
                                 saber_watermark *mark) {
    const uint8_t *packed = (const uint8_t *)scratch->packed;
    size_t bit = 64 - (0 - step * STEP * width) % 64;

    saber_mark_stack(mark, 0);
    for (saber_centred *at = scratch->window; at != scratch->window + STEP; at++, bit += width) {
        const uint8_t *word = packed + bit / 32 * 4;
        const uint32_t low = saber_load32_aligned(word), high = saber_load32_aligned(word + 4);
        const uint32_t field = low >> bit % 32 | high << 1 << ~bit % 32;
        at[0] = at[STEP];
        at[STEP] = (saber_centred)((int32_t)(field << HIGH) >> HIGH);
    }
    scratch->packed[0] = scratch->packed[(bit - 1) / 64];
}

void saber_schoolbook_multiply(const saber_product *product, saber_sweep *sweep,
                               size_t assembly_frame) {
    scratch_layout *scratch = product->scratch;
    saber_centred *window = scratch->window;

    saber_mark_stack(product->mark, assembly_frame);
    if (product->first) {
        saber_wipe_lanes(product->sum, SABER_COEFS_BYTES);
    }
    for (size_t step = 0; step < STEPS; step++) {
        const size_t lanes =
            lanes_before(step + 1, product->width) - lanes_before(step, product->width);
        saber_source_read(product->source, (uint8_t *)(scratch->packed + 1), lanes);
        slide(scratch, step, product->width, product->mark);
        if (step == 0) {
            saber_copy(scratch->head, window + STEP, sizeof scratch->head);
            continue;
        }
        if (step % 2) {
            sweep(product->sum, product->secret, BLOCKS + 1 - 2 * step, window, 2, product->mark);
        }
        sweep(product->sum, product->secret, BLOCKS + 1 - 2 * step, window, 1, product->mark);
    }
    for (size_t i = 0; i < STEP; i++) {
        window[i] = window[STEP + i];
        window[STEP + i] = (saber_centred)-scratch->head[i];
    }
    sweep(product->sum, product->secret, 1, window, 1, product->mark);
}

void saber_schoolbook_finish(void *sum, void *scratch, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    (void)scratch;
    for (saber_word *pair = sum, *end = pair + SABER_N / 2; pair != end; pair += BLOCK) {
        saber_coef *out = (saber_coef *)pair;
        uint32_t words[BLOCK];
        SABER_UNROLL
        for (size_t i = 0; i < BLOCK; i++) {
            words[i] = pair[i];
        }
        SABER_UNROLL
        for (size_t i = 0; i < BLOCK; i++) {
            out[i] = (saber_coef)words[i];
            out[BLOCK + i] = (saber_coef)(words[i] >> HIGH);
        }
    }
}

SABER_SCHOOLBOOK_MULTIPLIER(saber_mul_schoolbook, sweep_portable, 0);

/* For a Cortex-M0 without its assembly, whose `tiny` workspace is a lane too small. */
static void multiply_on_stack(const saber_product *product) {
    scratch_layout scratch;
    const saber_product own = {product->sum,    product->secret, &scratch,       product->source,
                               product->unpack, product->mark,   product->width, product->first};

    saber_schoolbook_multiply(&own, sweep_portable, 0);
}

const saber_multiplier saber_mul_schoolbook_on_stack = {
    .multiply = multiply_on_stack,
    .finish = saber_schoolbook_finish,
    SABER_SIZES_OF(saber_mul_schoolbook_on_stack)};
#endif
