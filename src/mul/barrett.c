/* The passes of barrett.h in portable C. */
#include "mul/barrett.h"

#include "mul/long_product.h"

#if !defined(SABER_ARCH_NOMUL)
#define Q SABER_BARRETT_Q

SABER_INLINE int32_t high_word(int32_t a, int32_t b) {
    return (int32_t)(saber_long_product(a, b) >> 32);
}

/* A twiddle is its quotient w 2^32 / Q, then w. The result lies within Q / 2 of [0, Q]. */
SABER_INLINE int32_t times(int32_t x, const int32_t twiddle[2]) {
    return (int32_t)((uint32_t)x * (uint32_t)twiddle[1] - (uint32_t)high_word(x, twiddle[0]) * Q);
}

/* a b / 2^32 */
SABER_INLINE int32_t montgomery(int32_t a, int32_t b) {
    const int64_t product = saber_long_product(a, b);
    const int32_t multiple = (int32_t)((uint32_t)product * SABER_BARRETT_Q_INVERSE);
    return (int32_t)((product - saber_long_product(multiple, Q)) >> 32);
}

/* Q is so near 2^25 that a shift estimates the quotient. */
SABER_INLINE int32_t shrink(int32_t x) {
    return x - (x >> 25) * Q;
}

SABER_INLINE int32_t centre(int32_t x) {
    return x - ((x + (1 << 24)) >> 25) * Q;
}

SABER_INLINE void butterfly(int32_t *a, int32_t *b, const int32_t *twiddle) {
    const int32_t product = times(*b, twiddle);
    *b = *a - product;
    *a += product;
}

SABER_INLINE void inverse_butterfly(int32_t *a, int32_t *b, const int32_t *twiddle) {
    const int32_t difference = *b - *a;
    *a += *b;
    *b = times(difference, twiddle);
}

/* Three layers on eight values, with the seven twiddles of a binary tree. */
SABER_INLINE void forward_eight(int32_t x[8], const saber_residue *in, size_t stride,
                                const int32_t *twiddles) {
    SABER_UNROLL
    for (size_t i = 0; i < 8; i++) {
        x[i] = in[i * stride];
    }
    SABER_UNROLL
    for (size_t layer = 0; layer < 3; layer++) {
        const size_t blocks = (size_t)1 << layer, half = (size_t)4 >> layer;
        SABER_UNROLL
        for (size_t pair = 0; pair < 4; pair++) {
            const size_t block = pair >> (2 - layer), i = pair + block * half;
            butterfly(&x[i], &x[i + half], twiddles + 2 * (blocks - 1 + block));
        }
    }
}

SABER_INLINE void store_eight(saber_residue *out, size_t stride, const int32_t x[8]) {
    SABER_UNROLL
    for (size_t i = 0; i < 8; i++) {
        out[i * stride] = x[i];
    }
}

SABER_INLINE void inverse_eight(saber_residue *out, const saber_residue *in, size_t stride,
                                const int32_t *mirrored) {
    int32_t x[8];
    SABER_UNROLL
    for (size_t i = 0; i < 8; i++) {
        x[i] = in[i * stride];
    }
    SABER_UNROLL
    for (size_t undone = 0; undone < 3; undone++) {
        const size_t blocks = (size_t)4 >> undone, half = (size_t)1 << undone;
        SABER_UNROLL
        for (size_t pair = 0; pair < 4; pair++) {
            const size_t block = pair >> undone, i = pair + block * half;
            inverse_butterfly(&x[i], &x[i + half], mirrored + 2 * (2 * blocks - 2 - block));
        }
    }
    x[0] = shrink(x[0]); /* the only value that met no multiplication */
    store_eight(out, stride, x);
}

static const int32_t first_twiddles[3][2] = SABER_BARRETT_FIRST_TWIDDLES;
static const int32_t secret_factors[4][4] = SABER_BARRETT_SECRET_FACTORS;

static void spread_public(saber_residue *poly, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t j = 0; j < SABER_CHUNK; j++) {
        int32_t a[4];
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            const saber_coef *chunk = (void *)(poly + k * SABER_CHUNK + SABER_CHUNK / 2);
            a[k] = (int16_t)chunk[j] * (k < 2 ? SABER_BARRETT_LOW_SCALE : SABER_BARRETT_HIGH_SCALE);
        }
        int32_t x[4] = {a[0] + a[2], a[1] + a[3], a[0] - a[2], a[1] - a[3]};
        butterfly(&x[0], &x[1], first_twiddles[1]);
        butterfly(&x[2], &x[3], first_twiddles[2]);
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            poly[k * SABER_CHUNK + j] = x[k];
        }
    }
}

static void spread_secret_quarter(saber_residue *quarter, const saber_nibbles *s, size_t index,
                                  saber_watermark *mark) {
    const int32_t *factors = secret_factors[index];

    saber_mark_stack(mark, 0);
    for (size_t j = 0; j < SABER_CHUNK; j++) {
        int32_t sum = 0;
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            sum += saber_nibble(s + k * SABER_CHUNK / 8, j) * factors[k];
        }
        quarter[j] = sum;
    }
}

/* Quarters 1 and 3 have the factors of 0 and 2, with the odd ones negated. */
static void spread_secret(saber_residue *poly, const saber_nibbles *s, saber_watermark *mark) {
    const int32_t *low = secret_factors[0], *high = secret_factors[2];

    saber_mark_stack(mark, 0);
    for (size_t j = 0; j < SABER_CHUNK; j++) {
        int32_t n[4];
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            n[k] = saber_nibble(s + k * SABER_CHUNK / 8, j);
        }
        const int32_t even[2] = {n[0] * low[0] + n[2] * low[2], n[0] * low[0] - n[2] * low[2]};
        const int32_t odd[2] = {n[1] * low[1] + n[3] * low[3], n[1] * high[1] + n[3] * high[3]};
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            poly[k * SABER_CHUNK + j] = k % 2 ? even[k / 2] - odd[k / 2] : even[k / 2] + odd[k / 2];
        }
    }
}

static void middle(saber_residue *quarter, const int32_t *twiddles, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t j = 0; j < 8; j++) {
        int32_t x[8];
        forward_eight(x, quarter + j, 8, twiddles);
        store_eight(quarter + j, 8, x);
    }
}

static void tail(saber_residue *quarter, const int32_t *twiddles, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t at = 0; at < SABER_CHUNK; at += 8, twiddles += 14) {
        int32_t x[8];
        forward_eight(x, quarter + at, 1, twiddles);
        store_eight(quarter + at, 1, x);
    }
}

SABER_INLINE void tail_product(saber_residue *sum, const saber_residue *quarter,
                               const saber_residue *other, const int32_t *twiddles, bool add) {
    for (size_t at = 0; at < SABER_CHUNK; at += 8, twiddles += 14) {
        int32_t x[8];
        forward_eight(x, quarter + at, 1, twiddles);
        SABER_UNROLL
        for (size_t i = 0; i < 8; i++) {
            sum[at + i] = (add ? sum[at + i] : 0) + montgomery(x[i], other[at + i]);
        }
    }
}

static void tail_set(saber_residue *sum, const saber_residue *quarter, const saber_residue *other,
                     const int32_t *twiddles, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    tail_product(sum, quarter, other, twiddles, false);
}

static void tail_add(saber_residue *sum, const saber_residue *quarter, const saber_residue *other,
                     const int32_t *twiddles, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    tail_product(sum, quarter, other, twiddles, true);
}

static void untail(saber_residue *out, const saber_residue *quarter, const int32_t *twiddles,
                   saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t block = 0; block < 8; block++) {
        inverse_eight(out + 8 * block, quarter + 8 * block, 1, twiddles + 14 * (7 - block));
    }
}

static void unmiddle(saber_residue *quarter, const int32_t *twiddles, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t j = 0; j < 8; j++) {
        inverse_eight(quarter + j, quarter + j, 8, twiddles);
    }
}

SABER_INLINE void gather(saber_coef *out, const saber_residue *poly, bool add) {
    for (size_t j = 0; j < SABER_CHUNK; j++) {
        int32_t x[4];
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            x[k] = poly[k * SABER_CHUNK + j];
        }
        inverse_butterfly(&x[0], &x[1], first_twiddles[2]);
        inverse_butterfly(&x[2], &x[3], first_twiddles[1]);
        inverse_butterfly(&x[0], &x[2], first_twiddles[0]);
        inverse_butterfly(&x[1], &x[3], first_twiddles[0]);
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            saber_coef *coef = out + k * SABER_CHUNK + j;
            *coef = (saber_coef)((add ? *coef : 0) + centre(x[k]));
        }
    }
}

static void gather_set(saber_coef *out, const saber_residue *poly, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    gather(out, poly, false);
}

static void gather_add(saber_coef *out, const saber_residue *poly, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    gather(out, poly, true);
}

static const saber_barrett passes = {spread_public,
                                     spread_secret,
                                     spread_secret_quarter,
                                     middle,
                                     tail,
                                     tail_set,
                                     tail_add,
                                     untail,
                                     unmiddle,
                                     gather_set,
                                     gather_add,
                                     saber_barrett_twiddles,
                                     2,
                                     0};

SABER_BARRETT_MULTIPLIERS(saber_mul_barrett, passes);
#endif
