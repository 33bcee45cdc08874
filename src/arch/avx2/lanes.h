/* Four Keccak states as 25 vectors. Transposing them costs a twentieth of an AVX2 permutation, and
 * lets a state join or leave at any block. */
#ifndef SABER_AVX2_LANES_H
#define SABER_AVX2_LANES_H

#include "arch/avx2/vector.h"

typedef uint64_t saber_four_lanes __attribute__((vector_size(SABER_VECTOR_BYTES)));

enum { SABER_LAST_LANE = SABER_STATE_LANES - 1 };

SABER_AVX2_INLINE void saber_gather_lanes(saber_four_lanes lanes[SABER_STATE_LANES],
                                          saber_lane *const states[SABER_WAYS]) {
    const saber_lane *const a = states[0], *const b = states[1], *const c = states[2],
                            *const d = states[3];

    SABER_UNROLL
    for (size_t i = 0; i < SABER_LAST_LANE; i += 2) {
        const __m256i ac = saber_load_halves(a + i, c + i), bd = saber_load_halves(b + i, d + i);
        lanes[i] = (saber_four_lanes)_mm256_unpacklo_epi64(ac, bd);
        lanes[i + 1] = (saber_four_lanes)_mm256_unpackhi_epi64(ac, bd);
    }
    lanes[SABER_LAST_LANE] = (saber_four_lanes){a[SABER_LAST_LANE], b[SABER_LAST_LANE],
                                                c[SABER_LAST_LANE], d[SABER_LAST_LANE]};
}

SABER_AVX2_INLINE void saber_scatter_lanes(saber_lane *const states[SABER_WAYS],
                                           const saber_four_lanes lanes[SABER_STATE_LANES]) {
    saber_lane *const a = states[0], *const b = states[1], *const c = states[2],
                      *const d = states[3];
    const saber_four_lanes last = lanes[SABER_LAST_LANE];

    SABER_UNROLL
    for (size_t i = 0; i < SABER_LAST_LANE; i += 2) {
        const __m256i even = (__m256i)lanes[i], odd = (__m256i)lanes[i + 1];
        saber_store_halves(a + i, c + i, _mm256_unpacklo_epi64(even, odd));
        saber_store_halves(b + i, d + i, _mm256_unpackhi_epi64(even, odd));
    }
    a[SABER_LAST_LANE] = last[0];
    b[SABER_LAST_LANE] = last[1];
    c[SABER_LAST_LANE] = last[2];
    d[SABER_LAST_LANE] = last[3];
}

#endif
