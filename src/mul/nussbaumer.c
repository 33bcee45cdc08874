#include "mul/nussbaumer.h"

#include "bytes.h"
#include "mul/generated/nussbaumer_constants.h"
#include "source.h"

enum {
    BLOCK = NUSSBAUMER_BLOCK,
    GROUP = 4 * BLOCK,
    PART = NUSSBAUMER_PART, /* a block is four parts, the factors of y^0 to y^3, modulo z^4 + 1 */
    PART_POINTS = 7,        /* at which those are multiplied */
    PART_BITS = NUSSBAUMER_PART_BITS, /* hold a value of s at such a point, with its sign */
    GAIN_BITS = NUSSBAUMER_GAIN_BITS
};

typedef struct {
    saber_coef poly[SABER_N];
    saber_word groups[SABER_N];
    saber_word points[GROUP];
} scratch_layout;

_Static_assert(sizeof(scratch_layout) == SABER_SCRATCH_OF(saber_mul_nussbaumer),
               "see the catalogue");

void saber_nussbaumer_prepare(const saber_nussbaumer *steps, int8_t *secret, const saber_nibbles *s,
                              void *scratch, saber_watermark *mark) {
    scratch_layout *const work = scratch;

    saber_mark_stack(mark, steps->frame);
    for (size_t i = 0; i < SABER_N; i += 8, s++) {
        const saber_nibbles word = *s;
        SABER_UNROLL
        for (size_t k = 0; k < 8; k++) {
            work->poly[i + k] = (saber_coef)saber_nibble(&word, k);
        }
    }
    for (unsigned half = 0; half < 2; half++) {
        saber_word *group = work->groups;
        steps->split[half](group, work->poly, half, mark);
        for (unsigned t = half; t < 8; t += 2, group += GROUP) {
            steps->evaluate[t](work->points, group, t, mark);
            for (const saber_word *from = work->points; from != work->points + GROUP;) {
                SABER_UNROLL
                for (size_t i = 0; i < BLOCK; i++) { /* a sum of 16 coefficients fits */
                    *secret++ = (int8_t)*from++;
                }
            }
        }
    }
}

void saber_nussbaumer_multiply(const saber_nussbaumer *steps, const saber_product *product,
                               const int8_t *secret) {
    scratch_layout *const work = product->scratch;

    saber_mark_stack(product->mark, steps->frame);
    if (product->first) {
        saber_wipe_lanes(product->sum, SABER_COEFS_BYTES);
    }
    for (size_t i = 0; i < SABER_N; i += SABER_CHUNK) {
        saber_read_chunk(product, work->poly + i, work->points);
    }
    for (unsigned half = 0; half < 2; half++) {
        saber_word *group = work->groups;
        steps->split[half](group, work->poly, half, product->mark);
        for (unsigned t = half; t < 8; t += 2, group += GROUP, secret += GROUP) {
            steps->evaluate[t](work->points, group, t, product->mark);
            steps->multiply(work->points, secret, product->mark);
            steps->interpolate[t](group, work->points, t, product->mark);
        }
        steps->merge[half](product->sum, work->groups, half, product->mark);
    }
}

/* The portable steps. First the transform of a polynomial. */

/* A block goes on, negated, past its ends. */
SABER_INLINE uint32_t signed_at(uint32_t value, size_t i) {
    return i & BLOCK ? 0 - value : value;
}

/* out = y^k in */
static void rotate(saber_word *out, const saber_word *in, size_t k, saber_watermark *mark) {
    const saber_word *const wrap = in + BLOCK - k % BLOCK;
    const uint32_t flip = k & BLOCK ? ~0U : 0;

    saber_mark_stack(mark, 0);
    for (const saber_word *from = wrap; from != in + BLOCK; from++) {
        *out++ = flip - (*from ^ flip);
    }
    for (const saber_word *from = in; from != wrap; from++) {
        *out++ = (*from ^ flip) - flip;
    }
}

/* Four blocks, `stride` apart, become their values at the powers of y^8, or of y^-8. */
SABER_INLINE void transform4(saber_word *blocks, size_t stride, bool inverse) {
    const size_t second = 2 * stride, third = second + stride;
    const size_t at_i = inverse ? third : stride, at_minus_i = inverse ? stride : third;

    for (saber_word *re = blocks; re != blocks + BLOCK / 2; re++) {
        saber_word *const im = re + BLOCK / 2;
        const uint32_t even_re = re[0] - re[second], odd_re = re[stride] - re[third];
        const uint32_t even_im = im[0] - im[second], odd_im = im[stride] - im[third];
        SABER_UNROLL
        for (size_t k = 0; k < BLOCK; k += BLOCK / 2) {
            const uint32_t even = re[k] + re[k + second];
            const uint32_t odd = re[k + stride] + re[k + third];
            re[k] = even + odd;
            re[k + second] = even - odd;
        }
        re[at_i] = even_re - odd_im;
        im[at_i] = even_im + odd_re;
        re[at_minus_i] = even_re + odd_im;
        im[at_minus_i] = even_im - odd_re;
    }
}

/* The power of y by which a half rotates block j, before it is split. */
SABER_INLINE size_t twist(size_t j, unsigned half) {
    return half ? j / 4 * 4 : 0;
}

static void split(saber_word *groups, const saber_coef *poly, unsigned half,
                  saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t j = 0; j < BLOCK; j++) {
        for (size_t i = 0, to = twist(j, half); i < SABER_N; i += BLOCK, to++) {
            groups[j * BLOCK + to % BLOCK] = signed_at(poly[i + j], to);
        }
    }
    for (size_t j = 0; j < GROUP; j += BLOCK) {
        transform4(groups + j, GROUP, false);
    }
}

static void evaluate(saber_word *out, saber_word *in, unsigned t, saber_watermark *mark) {
    for (size_t j = 0; j < 4; j++) {
        rotate(out + j * BLOCK, in + j * BLOCK, saber_times(t, j), mark);
    }
    transform4(out, BLOCK, false);
}

static void interpolate(saber_word *out, saber_word *in, unsigned t, saber_watermark *mark) {
    transform4(in, BLOCK, true);
    for (size_t j = 0; j < 4; j++) {
        rotate(out + j * BLOCK, in + j * BLOCK, 0 - saber_times(t, j), mark);
    }
}

/* The two halves' shares have the same parity, so the bits that the shifts drop cancel. */
static void merge(saber_coef *sum, saber_word *groups, unsigned half, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t j = 0; j < GROUP; j += BLOCK) {
        transform4(groups + j, GROUP, true);
    }
    for (size_t j = 0; j < BLOCK; j++, groups += BLOCK) {
        size_t from = twist(j, half);
        uint32_t previous = signed_at(groups[(from - 1) % BLOCK], from - 1);

        for (saber_coef *to = sum + j; to < sum + SABER_N; to += BLOCK, from++) {
            const uint32_t value = signed_at(groups[from % BLOCK], from);
            *to = (saber_coef)(half ? *to - ((previous - value) >> GAIN_BITS)
                                    : *to + ((previous + value) >> GAIN_BITS));
            previous = value;
        }
    }
}

/* Then the product of two blocks, by the same idea once more, with z = y^4. */

/* a * s, where s fits that many bits with its sign. */
SABER_INLINE uint32_t times(uint32_t a, uint32_t s, unsigned bits) {
#if defined(SABER_ARCH_NOMUL)
    uint32_t product = 0 - (a & saber_barrier((uint32_t)((int32_t)s >> 31)));

#if defined(__arm__) /* where gcc -Os would multiply by -2, in a time that varies */
    product = saber_barrier(product);
#endif
    SABER_UNROLL
    for (unsigned shift = 33 - bits; shift < 32; shift++) {
        product = 2 * product + (a & saber_barrier((uint32_t)((int32_t)(s << shift) >> 31)));
    }
    return product;
#else
    (void)bits;
    return a * s;
#endif
}

typedef struct {
    uint32_t re, im; /* z^2 is the imaginary unit */
} gaussian;

/* The factors come in parts, since gcc -Og would pass a whole one by memcpy. */
SABER_INLINE gaussian gaussian_times(uint32_t a_re, uint32_t a_im, uint32_t s_re, uint32_t s_im,
                                     unsigned bits) {
    const uint32_t shared = times(a_re, s_re + s_im, bits + 1);

    return (gaussian){shared - times(a_re + a_im, s_im, bits),
                      shared + times(a_im - a_re, s_re, bits)};
}

/* a *= s, by two levels of Karatsuba. */
SABER_NOINLINE static void multiply_parts(uint32_t a[PART], const uint32_t s[PART],
                                          saber_watermark *mark) {
    const gaussian shared = gaussian_times(a[0], a[2], s[0] + s[1], s[2] + s[3], PART_BITS + 1);
    const gaussian even = gaussian_times(0 - a[3] - a[0], a[1] - a[2], s[1], s[3], PART_BITS);
    const gaussian odd = gaussian_times(a[1] - a[0], a[3] - a[2], s[0], s[2], PART_BITS);

    saber_mark_stack(mark, 0);
    a[0] = shared.re + even.re;
    a[1] = shared.re + odd.re;
    a[2] = shared.im + even.im;
    a[3] = shared.im + odd.im;
}

enum { AT_0, AT_INFINITY, AT_1, AT_MINUS_1, AT_I, AT_MINUS_I, AT_Z };

/* Coefficient u of z^k times a part, for k < 4. The part's coefficients lie `stride` apart. */
SABER_INLINE uint32_t turned(const saber_word *part, size_t stride, size_t u, size_t k) {
    const uint32_t value = part[saber_times((u - k) % PART, stride)];

    return u < k ? 0 - value : value;
}

static void evaluate_parts(uint32_t values[PART_POINTS][PART], const saber_word *restrict block,
                           saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    SABER_UNROLL
    for (size_t u = 0; u < PART; u++) {
        const saber_word *const row = block + PART * u;
        const uint32_t odd_turned = turned(block + 1, PART, u, 2) - turned(block + 3, PART, u, 2);

        values[AT_0][u] = row[0];
        values[AT_INFINITY][u] = row[3];
        values[AT_1][u] = (row[0] + row[2]) + (row[1] + row[3]);
        values[AT_MINUS_1][u] = (row[0] + row[2]) - (row[1] + row[3]);
        values[AT_I][u] = (row[0] - row[2]) + odd_turned;
        values[AT_MINUS_I][u] = (row[0] - row[2]) - odd_turned;
        values[AT_Z][u] = row[0] + turned(block + 1, PART, u, 1) + turned(block + 2, PART, u, 2) +
                          turned(block + 3, PART, u, 3);
    }
}

/* Finds 4 times the seven parts c of the product, and folds them by y^4 = z. */
SABER_INLINE void interpolate_parts(saber_word *block, uint32_t values[PART_POINTS][PART],
                                    uint32_t c[PART_POINTS][PART]) {
    SABER_UNROLL
    for (size_t u = 0; u < PART; u++) {
        const uint32_t even = values[AT_1][u] + values[AT_MINUS_1][u];
        const uint32_t odd = values[AT_1][u] - values[AT_MINUS_1][u];
        const uint32_t even_at_i = values[AT_I][u] + values[AT_MINUS_I][u];
        const uint32_t odd_at_i =
            turned(values[AT_MINUS_I], 1, u, 2) - turned(values[AT_I], 1, u, 2);

        c[0][u] = values[AT_0][u] << 2;
        c[6][u] = values[AT_INFINITY][u] << 2;
        c[4][u] = even + even_at_i - c[0][u];
        c[2][u] = even - even_at_i - c[6][u];
        c[3][u] = odd - odd_at_i;
        c[1][u] = odd + odd_at_i; /* so far c1 + c5 */
    }
    SABER_UNROLL
    for (size_t u = 0; u < PART; u++) { /* the value at z gives c1 - c5, and z^-1 = -z^3 */
        const uint32_t difference = turned(c[0], 1, u, 3) - turned(c[4], 1, u, 3) -
                                    (turned(values[AT_Z], 1, u, 3) << 2) - turned(c[2], 1, u, 1) +
                                    turned(c[6], 1, u, 1) - turned(c[3], 1, u, 2);
        c[5][u] = (c[1][u] - difference) >> 1;
        c[1][u] -= c[5][u];
    }
    SABER_UNROLL
    for (size_t i = 0; i < BLOCK; i++) {
        const size_t v = i % PART, u = i / PART;
        block[i] = c[v][u] + (v < 3 ? turned(c[v + PART], 1, u, 1) : 0);
    }
}

static void multiply_blocks(saber_word *points, const int8_t *s, saber_watermark *mark) {
    uint32_t of_a[PART_POINTS][PART], of_s[PART_POINTS][PART];

    for (saber_word *block = points; block != points + GROUP; block += BLOCK, s += BLOCK) {
        evaluate_parts(of_a, block, mark);
        SABER_UNROLL
        for (size_t i = 0; i < BLOCK; i++) {
            const int32_t value = (int32_t)s[i];
            block[i] = (uint32_t)value;
        }
        evaluate_parts(of_s, block, mark);
        for (size_t point = 0; point < PART_POINTS; point++) {
            multiply_parts(of_a[point], of_s[point], mark);
        }
        interpolate_parts(block, of_a, of_s);
    }
}

#define EIGHT_TIMES(step) step, step, step, step, step, step, step, step
static const saber_nussbaumer portable = {{split, split},  {EIGHT_TIMES(evaluate)},
                                          multiply_blocks, {EIGHT_TIMES(interpolate)},
                                          {merge, merge},  0};

SABER_NUSSBAUMER_MULTIPLIER(saber_mul_nussbaumer, portable);

/* For workspaces that have no room for a prepared secret. */
static void multiply_on_stack(const saber_product *product) {
    int8_t secret[2 * SABER_N];

    saber_nussbaumer_prepare(&portable, secret, product->secret, product->scratch, product->mark);
    saber_nussbaumer_multiply(&portable, product, secret);
}

const saber_multiplier saber_mul_nussbaumer_on_stack = {
    .multiply = multiply_on_stack, SABER_SIZES_OF(saber_mul_nussbaumer_on_stack)};
