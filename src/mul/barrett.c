/* The passes of barrett.h in portable C. */
#include "mul/barrett.h"

#include "mul/long_product.h"

#if !defined(SABER_ARCH_NOMUL)
#define Q SABER_BARRETT_Q

SABER_INLINE int32_t high_word(int32_t a, int32_t b) {
    return (int32_t)(saber_long_product(a, b) >> 32);
}

/* A twiddle w is its quotient w 2^32 / Q, then w / Q modulo 2^32. The result lies within Q / 2 of
 * [0, Q]. */
SABER_INLINE int32_t times(int32_t x, const int32_t twiddle[2]) {
    return (int32_t)(((uint32_t)x * (uint32_t)twiddle[1] - (uint32_t)high_word(x, twiddle[0])) * Q);
}

/* a b / 2^32 */
SABER_INLINE int32_t montgomery(int32_t a, int32_t b) {
    const int64_t product = saber_long_product(a, b);
    const int32_t multiple = (int32_t)((uint32_t)product * SABER_BARRETT_Q_INVERSE);
    return (int32_t)(product >> 32) - high_word(multiple, Q); /* the low words cancel */
}

/* Q is so near 2^25 that a shift estimates the quotient. */
SABER_INLINE int32_t shrink(int32_t x) {
    return x - (x >> 25) * Q;
}

SABER_INLINE int32_t centre(int32_t x) {
    return x - ((x + (1 << 24)) >> 25) * Q;
}

/* 2^13 COSINE = 2^13 - 1 modulo Q. */
SABER_INLINE int32_t times_cosine(int32_t x) {
    return x - (x >> 13) + (x & 0x1FFF) * (SABER_BARRETT_COSINE - 1);
}

static const int32_t imaginary[2] = SABER_BARRETT_IMAGINARY, sine[2] = SABER_BARRETT_SINE;

/* A cubic at z, z^3, z^5 and z^7, for z = cos + i sin of pi / 4. Its terms are
 * x0, cos (x1 - x3), i x2 and i sin (x1 + x3). */
SABER_INLINE void at_odd_roots(saber_residue *y, size_t stride, const int32_t term[4]) {
    const int32_t real[2] = {term[0] + term[1], term[0] - term[1]};
    const int32_t imag[2] = {term[2] + term[3], term[2] - term[3]};

    y[0] = real[0] + imag[0];
    y[stride] = real[1] - imag[1];
    y[2 * stride] = real[1] + imag[1];
    y[3 * stride] = real[0] - imag[0];
}

/* Winograd's DFT, in place. */
SABER_INLINE void dft8(int32_t x[8]) {
    const int32_t odd[4] = {x[0] - x[4], x[1] - x[5], x[2] - x[6], x[3] - x[7]};
    const int32_t even[4] = {x[0] + x[4], x[1] + x[5], x[2] + x[6], x[3] + x[7]};
    const int32_t real = even[0] - even[2], imag = times(even[1] - even[3], imaginary);

    x[0] = (even[0] + even[2]) + (even[1] + even[3]);
    x[4] = (even[0] + even[2]) - (even[1] + even[3]);
    x[2] = real + imag;
    x[6] = real - imag;
    at_odd_roots(x + 1, 2,
                 (int32_t[]){odd[0], times_cosine(odd[1] - odd[3]), times(odd[2], imaginary),
                             times(odd[1] + odd[3], sine)});
}

SABER_INLINE void twist(int32_t x[8], const int32_t *twiddles) {
    SABER_UNROLL
    for (size_t t = 1; t < 8; t++) {
        x[t] = times(x[t], twiddles + 2 * (t - 1));
    }
}

SABER_INLINE void move_eight(saber_residue *out, ptrdiff_t out_stride, const saber_residue *in,
                             ptrdiff_t in_stride) {
    SABER_UNROLL
    for (ptrdiff_t i = 0; i < 8; i++) {
        out[i * out_stride] = in[i * in_stride];
    }
}

SABER_INLINE void forward_eight(int32_t x[8], const saber_residue *in, ptrdiff_t stride,
                                const int32_t *twiddles) {
    move_eight(x, 1, in, stride);
    twist(x, twiddles);
    dft8(x);
}

SABER_INLINE void inverse_eight(int32_t x[8], const saber_residue *in, ptrdiff_t stride,
                                const int32_t *mirrored) {
    move_eight(x, 1, in + 7 * stride, -stride);
    dft8(x);
    twist(x, mirrored);
}

static void spread_public(const saber_product *product) {
    static const int32_t factor[4] = SABER_BARRETT_PUBLIC_FACTORS;
    saber_residue *const poly = product->scratch;
    saber_coef *const upper = (saber_coef *)product->scratch + SABER_CHUNK;

    for (size_t at = 0; at < SABER_N; at += SABER_CHUNK) {
        saber_unpack_chunk(product, upper + 2 * at, poly + at);
    }
    for (size_t j = 0; j < SABER_CHUNK; j++) {
        int32_t x[4];
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            x[k] = (int16_t)upper[2 * k * SABER_CHUNK + j];
        }
        at_odd_roots(poly + j, SABER_CHUNK,
                     (int32_t[]){shrink(x[0] * factor[0]), (x[1] - x[3]) * factor[1],
                                 x[2] * factor[2], (x[1] + x[3]) * factor[3]});
    }
}

SABER_INLINE int32_t nibble_of_chunk(const saber_nibbles *s, size_t chunk, size_t j) {
    return saber_nibble(s + chunk * SABER_CHUNK / 8, j);
}

static void spread_secret(saber_residue *poly, const saber_nibbles *s, saber_watermark *mark) {
    static const int32_t factor[4] = SABER_BARRETT_SECRET_FACTORS;

    saber_mark_stack(mark, 0);
    for (size_t j = 0; j < SABER_CHUNK; j++) {
        const int32_t x1 = nibble_of_chunk(s, 1, j), x3 = nibble_of_chunk(s, 3, j);
        at_odd_roots(poly + j, SABER_CHUNK,
                     (int32_t[]){nibble_of_chunk(s, 0, j) * factor[0], (x1 - x3) * factor[1],
                                 nibble_of_chunk(s, 2, j) * factor[2], (x1 + x3) * factor[3]});
    }
}

static void secret_quarter(saber_residue *quarter, const saber_nibbles *s, size_t index,
                           saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t block = 0; block < 8; block++) {
        const int32_t *const row = saber_barrett_twisted_factors + 4 * (8 * index + block);
        const int32_t factors[4] = {row[0], row[1], row[2], row[3]};
        for (size_t j = 0; j < 8; j++) {
            int32_t sum = 0;
            SABER_UNROLL
            for (size_t k = 0; k < 4; k++) {
                sum += nibble_of_chunk(s + block, k, j) * factors[k];
            }
            quarter[8 * block + j] = sum;
        }
    }
    for (size_t j = 0; j < 8; j++) {
        int32_t x[8];
        move_eight(x, 1, quarter + j, 8);
        dft8(x);
        move_eight(quarter + j, 8, x, 1);
    }
}

static void middle(saber_residue *poly, const int32_t *twiddles, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t at = 0; at < SABER_N; at += SABER_CHUNK, twiddles += 14) {
        poly[at] = shrink(poly[at]); /* the only value that no twist will reduce */
        for (size_t j = at; j < at + 8; j++) {
            int32_t x[8];
            forward_eight(x, poly + j, 8, twiddles);
            move_eight(poly + j, 8, x, 1);
        }
        poly[at] = shrink(poly[at]);
    }
}

static void tail(saber_residue *poly, const int32_t *twiddles, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t at = 0; at < SABER_N; at += 8, twiddles += 14) {
        int32_t x[8];
        forward_eight(x, poly + at, 1, twiddles);
        move_eight(poly + at, 1, x, 1);
    }
}

SABER_INLINE void multiply_eight(saber_residue *sum, const int32_t a[8], const saber_residue *s,
                                 bool add) {
    SABER_UNROLL
    for (size_t i = 0; i < 8; i++) {
        sum[i] = (add ? sum[i] : 0) + montgomery(a[i], s[i]);
    }
}

static void tail_product(saber_residue *sum, const saber_residue *a, const saber_residue *s,
                         const int32_t *twiddles, bool first, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t at = 0; at < SABER_N; at += 8, twiddles += 14) {
        int32_t x[8];
        forward_eight(x, a + at, 1, twiddles);
        multiply_eight(sum + at, x, s + at, !first);
    }
}

static void both_tails(saber_residue *sum, const saber_residue *a, const saber_residue *s,
                       const int32_t *twiddles, bool first, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t at = 0; at < SABER_CHUNK; at += 8, twiddles += 14) {
        int32_t x[8], y[8];
        move_eight(y, 1, s + at, 1);
        y[0] = shrink(y[0]);
        twist(y, twiddles);
        dft8(y);
        forward_eight(x, a + at, 1, twiddles);
        multiply_eight(sum + at, x, y, !first);
    }
}

static void untail(saber_residue *out, const saber_residue *in, const int32_t *last_twiddles,
                   saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t block = 0; block < SABER_N / 8; block++) {
        int32_t x[8];
        inverse_eight(x, in + 8 * block, 1, last_twiddles - 14 * block);
        x[0] = shrink(x[0]);
        move_eight(out + 8 * block, 1, x, 1);
    }
}

static void unmiddle(saber_residue *poly, const int32_t *last_twiddles, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t k = 0; k < SABER_CHUNKS; k++, poly += SABER_CHUNK) {
        for (size_t j = 0; j < 8; j++) {
            int32_t x[8];
            inverse_eight(x, poly + j, 8, last_twiddles - 14 * k);
            move_eight(poly + j, 8, x, 1);
        }
    }
}

/* Coefficient j of each chunk, not yet reduced. */
SABER_INLINE void from_quarters(int32_t x[4], const saber_residue *poly, size_t j) {
    int32_t y[4];

    SABER_UNROLL
    for (size_t k = 0; k < 4; k++) {
        y[k] = poly[k * SABER_CHUNK + j];
    }
    const int32_t real[2] = {y[0] + y[3], y[2] + y[1]}, imag[2] = {y[3] - y[0], y[1] - y[2]};
    const int32_t u = times_cosine(real[0] - real[1]), v = times(imag[0] - imag[1], sine);
    x[0] = real[0] + real[1];
    x[1] = v + u;
    x[2] = times(imag[0] + imag[1], imaginary);
    x[3] = v - u;
}

static void gather(saber_coef *out, const saber_residue *poly, bool first, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t j = 0; j < SABER_CHUNK; j++) {
        int32_t x[4];
        from_quarters(x, poly, j);
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            saber_coef *coef = out + k * SABER_CHUNK + j;
            *coef = (saber_coef)((first ? 0 : *coef) + centre(x[k]));
        }
    }
}

void saber_barrett_spread_share(saber_residue *share, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t j = 0; j < SABER_CHUNK; j++) {
        int32_t x[4];
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            x[k] = share[k * SABER_CHUNK + j];
        }
        at_odd_roots(share + j, SABER_CHUNK,
                     (int32_t[]){shrink(x[0]), times_cosine(shrink(x[1] - x[3])),
                                 times(x[2], imaginary), times(x[1] + x[3], sine)});
    }
}

void saber_barrett_times_share(const saber_product *product) {
    const saber_residue *const a = product->scratch, *const s = product->secret;
    saber_residue *const sum = product->sum;

    saber_mark_stack(product->mark, 0);
    for (size_t at = 0; at < SABER_N; at += 8) {
        if (product->first) {
            multiply_eight(sum + at, a + at, s + at, false);
        } else {
            multiply_eight(sum + at, a + at, s + at, true);
        }
    }
}

void saber_barrett_gather_share(saber_coef *out, const saber_residue *poly, saber_watermark *mark) {
    static const int32_t fraction[2] = SABER_BARRETT_FRACTION;

    saber_mark_stack(mark, 0);
    for (size_t j = 0; j < SABER_CHUNK; j++) {
        int32_t x[4];
        from_quarters(x, poly, j);
        SABER_UNROLL
        for (size_t k = 0; k < 4; k++) {
            const uint32_t top = (uint32_t)x[k] * (uint32_t)fraction[0] + SABER_BARRETT_OFFSET;
            out[k * SABER_CHUNK + j] =
                (saber_coef)((top + (uint32_t)high_word(x[k], fraction[1])) >> 16);
        }
    }
}

static const saber_barrett passes = {spread_public,
                                     spread_secret,
                                     secret_quarter,
                                     middle,
                                     tail,
                                     tail_product,
                                     both_tails,
                                     untail,
                                     unmiddle,
                                     gather,
                                     saber_barrett_twiddles,
                                     2,
                                     0};

SABER_BARRETT_FAST(saber_mul_barrett, passes);
SABER_BARRETT_SMALL(saber_mul_barrett, passes);
SABER_BARRETT_SHARES(saber_barrett_shares, passes);
#endif
