/* The routines of this folder; vector_kernels.h says what each does. */
#ifndef SABER_AVX2_ROUTINES_H
#define SABER_AVX2_ROUTINES_H

#include "vector_kernels.h"

void saber_avx2_permute_one(saber_lane state[SABER_STATE_LANES], saber_watermark *mark);
void saber_avx2_permute_four(saber_lane *const states[SABER_WAYS], saber_watermark *mark);
void saber_avx512_permute_one(saber_lane state[SABER_STATE_LANES], saber_watermark *mark);
void saber_avx512_permute_four(saber_lane *const states[SABER_WAYS], saber_watermark *mark);
void saber_avx2_absorb(saber_lane *lanes, const uint8_t *in, size_t count, saber_watermark *mark);
void saber_avx2_extract(uint8_t *out, const saber_lane *lanes, size_t count, saber_watermark *mark);

void saber_avx2_pack(uint8_t *out, const saber_poly *in, unsigned width, unsigned shift,
                     unsigned addend, saber_watermark *mark);
void saber_avx2_unpack(saber_poly *out, const uint8_t *in, unsigned width, saber_watermark *mark);
void saber_avx2_sample_half(saber_vector *out, const uint8_t *in, unsigned mu,
                            saber_watermark *mark);
uint32_t saber_avx2_check_range(saber_poly *s, unsigned limit, saber_watermark *mark);
void saber_avx2_subtract(saber_poly *v, const saber_poly *other, unsigned shift,
                         saber_watermark *mark);

void saber_avx2_transform(saber_spectrum *out, const saber_poly *a, saber_watermark *mark);
void saber_avx2_prepare(saber_prepared *out, const saber_poly *s, saber_watermark *mark);
void saber_avx2_inner_product(saber_poly *out, const saber_spectrum *a, const saber_prepared *s,
                              unsigned rank, saber_spectrum *scratch, saber_watermark *mark);

#endif
