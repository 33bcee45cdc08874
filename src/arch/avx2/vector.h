/* What the AVX2 kernels share. Only functions marked here may use the instructions, so the files
 * need no flags of their own, and nothing of them runs before the CPU has been asked. */
#ifndef SABER_AVX2_VECTOR_H
#define SABER_AVX2_VECTOR_H

#include <immintrin.h>

#include "types.h"

#define SABER_AVX2 __attribute__((target("avx2,bmi,bmi2")))
#define SABER_AVX2_INLINE SABER_AVX2 SABER_INLINE

enum { SABER_VECTOR_BYTES = 32, SABER_POLY_VECTORS = SABER_COEFS_BYTES / SABER_VECTOR_BYTES };

/* Sixteen coefficients or four lanes, at any address: an expanded key is only aligned as a lane. */
typedef long long saber_vector
    __attribute__((vector_size(SABER_VECTOR_BYTES), may_alias, aligned(1)));
typedef uint64_t saber_loose_lane __attribute__((may_alias, aligned(1)));

SABER_AVX2_INLINE __m256i saber_load_vector(const void *in) {
    return *(const saber_vector *)in;
}

SABER_AVX2_INLINE void saber_store_vector(void *out, __m256i value) {
    *(saber_vector *)out = value;
}

SABER_AVX2_INLINE __m256i saber_load_halves(const void *low, const void *high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128(low)),
                                   _mm_loadu_si128(high), 1);
}

SABER_AVX2_INLINE void saber_store_halves(void *low, void *high, __m256i value) {
    _mm_storeu_si128(low, _mm256_castsi256_si128(value));
    _mm_storeu_si128(high, _mm256_extracti128_si256(value, 1));
}

/* Every coefficient the same. */
SABER_AVX2_INLINE __m256i saber_splat(int value) {
    return _mm256_set1_epi16((int16_t)value);
}

/* The size is a multiple of a lane. */
SABER_AVX2_INLINE void saber_copy_wide(uint8_t *out, const uint8_t *in, size_t size) {
    size_t at = 0;
    for (; at + SABER_VECTOR_BYTES <= size; at += SABER_VECTOR_BYTES) {
        saber_store_vector(out + at, saber_load_vector(in + at));
    }
    for (; at < size; at += SABER_LANE_BYTES) {
        _mm_storel_epi64((void *)(out + at), _mm_loadl_epi64((const void *)(in + at)));
    }
}

#endif
