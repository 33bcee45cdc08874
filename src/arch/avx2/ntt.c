/* tools/gen/avx2/ntt.py follows these steps to derive the tables and to place the reductions.
 *
 * Eight vectors are in registers at a time. Layers 0 to 2 take every other vector of a polynomial.
 * Layers 3 to 6 take neighbours, and shuffle each pair so that partners stand in the same lane.
 */
#include "types.h"

#if defined(SABER_ARCH_AVX2)
#include "arch/avx2/vector.h"

#include "arch/avx2/generated/ntt_tables.h"

enum { NTT_HELD = 8, NTT_WIDE_LAYERS = 3, NTT_NARROW_LAYERS = 4, NTT_WIDE_FACTORS = 7 };

/* These hide values from the optimiser. It would otherwise regroup the sums of a butterfly into
 * more of them, trade a multiplication for several shifts, and rebuild twiddles from immediates. */
SABER_AVX2_INLINE __m256i opaque(__m256i vector) {
    __asm__("" : "+x"(vector));
    return vector;
}

SABER_AVX2_INLINE __m256i opaque_splat(int value) {
    return opaque(saber_splat(value));
}

SABER_INLINE const ntt_factor *opaque_table(const ntt_factor *table) {
    __asm__ volatile("" : "+r"(table));
    return table;
}

SABER_AVX2_INLINE __m256i times_factor(__m256i x, const ntt_factor *factor, __m256i q) {
    const __m256i multiple = _mm256_mullo_epi16(x, saber_load_vector(factor->twisted));
    return opaque(_mm256_sub_epi16(_mm256_mulhi_epi16(x, saber_load_vector(factor->w)),
                                   _mm256_mulhi_epi16(multiple, q)));
}

SABER_AVX2_INLINE __m256i reduce_roughly(__m256i x, const ntt_prime *prime, __m256i q) {
    const __m256i quotient = _mm256_mulhrs_epi16(x, saber_splat(prime->rounder));
    return opaque(_mm256_sub_epi16(x, _mm256_mullo_epi16(quotient, q)));
}

SABER_AVX2_INLINE void split_pair(__m256i *a, __m256i *b, const ntt_prime *prime, __m256i q,
                                  size_t layer, const ntt_factor *factor) {
    const __m256i product = times_factor(*b, factor, q);
    const __m256i kept = prime->forward_reductions >> layer & 1 ? reduce_roughly(*a, prime, q) : *a;
    *a = opaque(_mm256_add_epi16(kept, product));
    *b = opaque(_mm256_sub_epi16(kept, product));
}

SABER_AVX2_INLINE void join_pair(__m256i *a, __m256i *b, const ntt_prime *prime, __m256i q,
                                 size_t layer, const ntt_factor *factor) {
    const __m256i sum = opaque(_mm256_add_epi16(*a, *b));
    *b = times_factor(_mm256_sub_epi16(*a, *b), factor, q);
    *a = prime->inverse_reductions >> layer & 1 ? reduce_roughly(sum, prime, q) : sum;
}

/* Takes a pair from the order of the layer before to that of this one, or back. */
SABER_AVX2_INLINE void shuffle_pair(__m256i *a, __m256i *b, size_t layer, bool back) {
    const __m256i x = *a, y = *b;

    if (layer == 4) {
        *a = _mm256_inserti128_si256(x, _mm256_castsi256_si128(y), 1);
        *b = _mm256_permute2x128_si256(x, y, 0x31);
    } else if (layer == 5) {
        *a = _mm256_unpacklo_epi64(x, y);
        *b = _mm256_unpackhi_epi64(x, y);
    } else if (layer == 6 && back) {
        *a = _mm256_unpacklo_epi32(x, y);
        *b = _mm256_unpackhi_epi32(x, y);
    } else if (layer == 6) {
        *a = (__m256i)_mm256_shuffle_ps((__m256)x, (__m256)y, 0x88);
        *b = (__m256i)_mm256_shuffle_ps((__m256)x, (__m256)y, 0xDD);
    }
}

SABER_AVX2_INLINE void load_held(__m256i x[NTT_HELD], const saber_vector *in, size_t stride) {
    SABER_UNROLL
    for (size_t i = 0; i < NTT_HELD; i++) {
        x[i] = in[i * stride];
    }
}

SABER_AVX2_INLINE void store_held(saber_vector *out, size_t stride, const __m256i x[NTT_HELD]) {
    SABER_UNROLL
    for (size_t i = 0; i < NTT_HELD; i++) {
        out[i * stride] = x[i];
    }
}

SABER_AVX2_INLINE void wide_layers(saber_poly *out, const saber_poly *in, const ntt_prime *prime,
                                   __m256i q, bool inverse) {
    for (size_t parity = 0; parity < 2; parity++) {
        __m256i x[NTT_HELD];
        const ntt_factor *tree = opaque_table(inverse ? prime->inverse : prime->forward);
        load_held(x, in->v + parity, 2);
        SABER_UNROLL
        for (size_t step = 0; step < NTT_WIDE_LAYERS; step++) {
            const size_t layer = inverse ? NTT_WIDE_LAYERS - 1 - step : step, gap = 4U >> layer;
            SABER_UNROLL
            for (size_t pair = 0; pair < NTT_HELD / 2; pair++) {
                const size_t block = pair >> (2 - layer), i = pair + block * gap;
                const ntt_factor *factor = tree + (1U << layer) - 1 + block;
                if (inverse) {
                    join_pair(&x[i], &x[i + gap], prime, q, layer, factor);
                } else {
                    split_pair(&x[i], &x[i + gap], prime, q, layer, factor);
                }
            }
        }
        store_held(out->v + parity, 2, x);
    }
}

SABER_AVX2_INLINE void narrow_layers(saber_poly *poly, const ntt_prime *prime, __m256i q,
                                     bool inverse) {
    for (size_t first = 0; first < SABER_POLY_VECTORS; first += NTT_HELD) {
        __m256i x[NTT_HELD];
        const ntt_factor *factors = opaque_table((inverse ? prime->inverse : prime->forward) +
                                                 NTT_WIDE_FACTORS + first * NTT_NARROW_LAYERS / 2);
        load_held(x, poly->v + first, 1);
        SABER_UNROLL
        for (size_t step = 0; step < NTT_NARROW_LAYERS; step++) {
            const size_t depth = inverse ? NTT_NARROW_LAYERS - 1 - step : step;
            const size_t layer = NTT_WIDE_LAYERS + depth;
            SABER_UNROLL
            for (size_t i = 0; i < NTT_HELD; i += 2) {
                const ntt_factor *factor = factors + i * NTT_NARROW_LAYERS / 2 + depth;
                if (inverse) {
                    join_pair(&x[i], &x[i + 1], prime, q, layer, factor);
                    shuffle_pair(&x[i], &x[i + 1], layer, true);
                } else {
                    shuffle_pair(&x[i], &x[i + 1], layer, false);
                    split_pair(&x[i], &x[i + 1], prime, q, layer, factor);
                }
            }
        }
        store_held(poly->v + first, 1, x);
    }
}

SABER_AVX2 SABER_NOINLINE void saber_avx2_transform(saber_spectrum *out, const saber_poly *a,
                                                    saber_watermark *mark) {
    const __m256i large = opaque_splat(ntt_large.q), small = opaque_splat(ntt_small.q);

    saber_mark_stack(mark, 0);
    wide_layers(&out->modulo[0], a, &ntt_large, large, false);
    wide_layers(&out->modulo[1], a, &ntt_small, small, false);
    narrow_layers(&out->modulo[0], &ntt_large, large, false);
    narrow_layers(&out->modulo[1], &ntt_small, small, false);
}

/* Modulo x^2 - z, (a0 + a1 x)(s0 + s1 x) has the coefficients a.(s0, z s1) and a.(s1, s0). */
SABER_AVX2_INLINE void arrange_secret(saber_poly *low, saber_poly *high, const ntt_prime *prime) {
    const __m256i q = opaque_splat(prime->q);
    const __m256i swap = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13));

    for (size_t i = 0; i < SABER_POLY_VECTORS; i++) {
        const __m256i s = low->v[i];
        low->v[i] = times_factor(s, prime->secret + i, q);
        high->v[i] =
            _mm256_shuffle_epi8(times_factor(s, prime->secret + SABER_POLY_VECTORS, q), swap);
    }
}

SABER_AVX2 void saber_avx2_prepare(saber_prepared *out, const saber_poly *s,
                                   saber_watermark *mark) {
    saber_avx2_transform(&out->low, s, mark);
    arrange_secret(&out->low.modulo[0], &out->high.modulo[0], &ntt_large);
    arrange_secret(&out->low.modulo[1], &out->high.modulo[1], &ntt_small);
}

/* Sums in 32 bits, and reduces once. */
SABER_AVX2_INLINE void multiply_residues(saber_spectrum *out, const saber_spectrum *a,
                                         const saber_prepared *s, unsigned rank) {
    for (size_t k = 0; k < 2; k++) {
        const ntt_prime *prime = k ? &ntt_small : &ntt_large;
        const __m256i q = saber_splat(prime->q), q_inverse = opaque_splat(prime->q_inverse);

        for (size_t i = 0; i < SABER_POLY_VECTORS; i++) {
            __m256i low = _mm256_setzero_si256(), high = low;
            SABER_UNROLL
            for (unsigned j = 0; j < rank; j++) {
                const __m256i x = a[j].modulo[k].v[i];
                low = _mm256_add_epi32(low, _mm256_madd_epi16(x, s[j].low.modulo[k].v[i]));
                high = _mm256_add_epi32(high, _mm256_madd_epi16(x, s[j].high.modulo[k].v[i]));
            }
            const __m256i bottoms = _mm256_blend_epi16(low, _mm256_slli_epi32(high, 16), 0xAA);
            const __m256i tops = _mm256_blend_epi16(_mm256_srli_epi32(low, 16), high, 0xAA);
            out->modulo[k].v[i] = _mm256_sub_epi16(
                tops, _mm256_mulhi_epi16(_mm256_mullo_epi16(bottoms, q_inverse), q));
        }
    }
}

/* x = r + 7681 t. The residues modulo 3329 come already divided by 7681. */
SABER_AVX2_INLINE void recombine(saber_poly *out, const saber_spectrum *residues, __m256i large,
                                 __m256i small) {
    for (size_t i = 0; i < SABER_POLY_VECTORS; i++) {
        const __m256i r = residues->modulo[0].v[i];
        const __m256i t =
            _mm256_sub_epi16(residues->modulo[1].v[i], times_factor(r, ntt_large_inverted, small));
        const __m256i quotient =
            _mm256_mulhrs_epi16(_mm256_mulhi_epi16(t, saber_splat(NTT_CENTRING_FACTOR)),
                                saber_splat(1 << (15 - NTT_CENTRING_SHIFT)));
        const __m256i centred = _mm256_sub_epi16(t, _mm256_mullo_epi16(quotient, small));
        out->v[i] = _mm256_add_epi16(r, _mm256_mullo_epi16(centred, large));
    }
}

SABER_AVX2 void saber_avx2_inner_product(saber_poly *out, const saber_spectrum *a,
                                         const saber_prepared *s, unsigned rank,
                                         saber_spectrum *scratch, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    if (rank == 2) {
        multiply_residues(scratch, a, s, 2);
    } else if (rank == 3) {
        multiply_residues(scratch, a, s, 3);
    } else {
        multiply_residues(scratch, a, s, 4);
    }
    const __m256i large = opaque_splat(ntt_large.q), small = opaque_splat(ntt_small.q);
    narrow_layers(&scratch->modulo[0], &ntt_large, large, true);
    narrow_layers(&scratch->modulo[1], &ntt_small, small, true);
    wide_layers(&scratch->modulo[0], &scratch->modulo[0], &ntt_large, large, true);
    wide_layers(&scratch->modulo[1], &scratch->modulo[1], &ntt_small, small, true);
    recombine(out, scratch, large, small);
}
#endif
