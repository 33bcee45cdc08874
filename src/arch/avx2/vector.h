/* What the AVX2 kernels share. Only functions marked here may use the instructions, so the files
 * need no flags of their own, and nothing of them runs before the CPU has been asked. */
#ifndef SABER_AVX2_VECTOR_H
#define SABER_AVX2_VECTOR_H

#include <immintrin.h>

#include "arch/avx2/routines.h"

#define SABER_AVX2 __attribute__((target("avx2,bmi,bmi2")))
#define SABER_AVX512 __attribute__((target("avx2,bmi,bmi2,avx512f,avx512vl")))
#define SABER_AVX2_INLINE SABER_AVX2 SABER_INLINE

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

#endif
