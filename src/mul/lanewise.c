/* NTTs modulo 7681 and 3329 in plain C, shaped so that a compiler fills 16-bit vector lanes.
 *
 * Every layer is the same loop: it pairs the two halves and interleaves its results. After seven,
 * the halves hold the low and the high coefficients of 128 residues of degree one.
 * tools/gen/portable/lanewise.py derives the tables and the bounds.
 */
#include "bytes.h"
#include "mul/generated/lanewise_tables.h"
#include "source.h"

#if !defined(SABER_ARCH_NOMUL)
typedef int16_t SABER_MAY_ALIAS lanewise_value;

enum { LANEWISE_LAYERS = 7, LANEWISE_HALF = SABER_N / 2 };

SABER_INLINE int16_t high_half(int16_t a, int16_t b) {
    return (int16_t)(a * b >> 16);
}

/* Both are Montgomery's product, a b / 2^16. */
SABER_INLINE int16_t times_known(int16_t a, const lanewise_factor *b, size_t i, int16_t q) {
    return (int16_t)(high_half(a, b->w[i]) - high_half((int16_t)(a * b->twisted[i]), q));
}

SABER_INLINE int16_t times_other(int16_t a, int16_t b, const lanewise_prime *prime) {
    const int16_t multiple = (int16_t)((int16_t)(a * b) * prime->q_inverse);
    return (int16_t)(high_half(a, b) - high_half(multiple, prime->q));
}

SABER_INLINE int16_t reduce_short(int16_t x, const lanewise_prime *prime) {
    const int16_t twice = high_half(x, (int16_t)(4 * prime->rounder));
    return (int16_t)(x - (int16_t)((int16_t)(twice + 1) >> 1) * prime->q);
}

/* Layers 0 to 4 have one run of twiddles each, layer 5 has two and layer 6 four. */
SABER_INLINE size_t run_of(size_t layer, size_t at) {
    const size_t runs = layer < 5 ? 1 : (size_t)1 << (layer - 4);
    return (layer < 6 ? layer : 7) + (at / LANEWISE_RUN & (runs - 1));
}

SABER_INLINE void split_halves(lanewise_value *restrict out, const lanewise_value *restrict in,
                               const lanewise_prime *prime, size_t layer, bool reduce) {
    for (size_t at = 0; at < LANEWISE_HALF; at += LANEWISE_RUN) {
        const lanewise_factor *twiddles = prime->forward + run_of(layer, at);
        for (size_t i = 0; i < LANEWISE_RUN; i++) {
            const int16_t low = (int16_t)(reduce ? reduce_short(in[at + i], prime) : in[at + i]);
            const int16_t product = times_known(in[LANEWISE_HALF + at + i], twiddles, i, prime->q);
            out[2 * (at + i)] = (int16_t)(low + product);
            out[2 * (at + i) + 1] = (int16_t)(low - product);
        }
    }
}

SABER_INLINE void join_halves(lanewise_value *restrict out, const lanewise_value *restrict in,
                              const lanewise_prime *prime, size_t layer, bool reduce) {
    for (size_t at = 0; at < LANEWISE_HALF; at += LANEWISE_RUN) {
        const lanewise_factor *twiddles = prime->inverse + run_of(layer, at);
        for (size_t i = 0; i < LANEWISE_RUN; i++) {
            const int16_t a = in[2 * (at + i)], b = in[2 * (at + i) + 1], sum = (int16_t)(a + b);
            out[at + i] = (int16_t)(reduce ? reduce_short(sum, prime) : sum);
            out[LANEWISE_HALF + at + i] = times_known((int16_t)(a - b), twiddles, i, prime->q);
        }
    }
}

/* One layer of either direction. The branches stay outside the loops. */
SABER_NOINLINE static void run_layer(lanewise_value *restrict out,
                                     const lanewise_value *restrict in, const lanewise_prime *prime,
                                     size_t layer, bool inverse, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    if (inverse && prime->inverse_reductions >> layer & 1) {
        join_halves(out, in, prime, layer, true);
    } else if (inverse) {
        join_halves(out, in, prime, layer, false);
    } else if (prime->forward_reductions >> layer & 1) {
        split_halves(out, in, prime, layer, true);
    } else {
        split_halves(out, in, prime, layer, false);
    }
}

/* The layers alternate between out and spare, which may be the input. */
static void run_layers(lanewise_value *out, const lanewise_value *in, lanewise_value *spare,
                       const lanewise_prime *prime, bool inverse, saber_watermark *mark) {
    for (size_t step = 0; step < LANEWISE_LAYERS; step++) {
        lanewise_value *const to = step % 2 ? spare : out;
        run_layer(to, in, prime, inverse ? LANEWISE_LAYERS - 1 - step : step, inverse, mark);
        in = to;
    }
}

static const lanewise_prime *const lanewise_primes[2] = {&lanewise_large, &lanewise_small};

SABER_NOINLINE static void scale_residues(lanewise_value *restrict s, const lanewise_prime *prime,
                                          saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_N; i++) {
        s[i] = times_known(s[i], prime->scale, 0, prime->q);
    }
}

static void lanewise_prepare(void *secret, const saber_nibbles *s, void *scratch,
                             saber_watermark *mark) {
    lanewise_value *const plain = scratch, *out = secret;

    for (size_t i = 0; i < SABER_N; i += 8) {
        const saber_nibbles word = s[i / 8];
        SABER_UNROLL
        for (size_t k = 0; k < 8; k++) {
            plain[i + k] = (int16_t)saber_nibble(&word, k);
        }
    }
    for (size_t k = 0; k < 2; k++, out += SABER_N) {
        run_layers(out, plain, plain + SABER_N, lanewise_primes[k], false, mark);
        scale_residues(out, lanewise_primes[k], mark);
    }
}

/* Modulo x^2 - z, (a0 + a1 x)(s0 + s1 x) = a0 s0 + z a1 s1 + (a0 s1 + a1 s0) x. */
SABER_NOINLINE static void add_products(lanewise_value *restrict sum,
                                        const lanewise_value *restrict a,
                                        const lanewise_value *restrict s,
                                        const lanewise_prime *prime, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t at = 0; at < LANEWISE_HALF; at += LANEWISE_RUN) {
        const lanewise_factor *wraps = prime->wraps + at / LANEWISE_RUN;
        for (size_t i = 0; i < LANEWISE_RUN; i++) {
            const size_t low = at + i, high = LANEWISE_HALF + low;
            const int16_t wrapped = times_known(a[high], wraps, i, prime->q);
            sum[low] = reduce_short((int16_t)(sum[low] + times_other(a[low], s[low], prime) +
                                              times_other(wrapped, s[high], prime)),
                                    prime);
            sum[high] = reduce_short((int16_t)(sum[high] + times_other(a[low], s[high], prime) +
                                               times_other(a[high], s[low], prime)),
                                     prime);
        }
    }
}

static void lanewise_multiply(const saber_product *product) {
    lanewise_value *const a = product->scratch, *const spare = a + SABER_N,
                          *const sum = product->sum;
    lanewise_value residues[SABER_N];

    for (size_t at = 0; at < SABER_N; at += SABER_CHUNK) {
        saber_read_chunk(product, (saber_coef *)a + at, spare);
    }
    if (product->first) {
        saber_wipe_lanes(sum, 2 * (size_t)SABER_COEFS_BYTES);
    }
    for (size_t k = 0; k < 2; k++) {
        run_layers(residues, a, spare, lanewise_primes[k], false, product->mark);
        add_products(sum + k * SABER_N, residues,
                     (const lanewise_value *)product->secret + k * SABER_N, lanewise_primes[k],
                     product->mark);
    }
}

/* x = r + 7681 t. The residues modulo 3329 come already divided by 7681. */
SABER_NOINLINE static void join_primes(lanewise_value *restrict out,
                                       const lanewise_value *restrict residues,
                                       saber_watermark *mark) {
    const int16_t small = lanewise_small.q;

    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_N; i++) {
        const int16_t r = residues[i];
        const int16_t t =
            (int16_t)(residues[SABER_N + i] - times_known(r, lanewise_large_inverted, 0, small));
        const int quotient =
            (high_half(t, LANEWISE_CENTRING_FACTOR) + (1 << (LANEWISE_CENTRING_SHIFT - 1))) >>
            LANEWISE_CENTRING_SHIFT;
        out[i] = (int16_t)(r + (int16_t)(t - quotient * small) * lanewise_large.q);
    }
}

static void lanewise_finish(void *sum, void *scratch, saber_watermark *mark) {
    for (size_t k = 0; k < 2; k++) {
        lanewise_value *const in = (lanewise_value *)sum + k * SABER_N;
        run_layers((lanewise_value *)scratch + k * SABER_N, in, in, lanewise_primes[k], true, mark);
    }
    join_primes(sum, scratch, mark);
}

const saber_multiplier saber_mul_lanewise = {.prepare = lanewise_prepare,
                                             .multiply = lanewise_multiply,
                                             .finish = lanewise_finish,
                                             SABER_SIZES_OF(saber_mul_lanewise)};
#endif
