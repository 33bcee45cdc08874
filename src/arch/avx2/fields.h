/* Packing, unpacking and sampling, for any width from 1 to 13 bits. */
#ifndef SABER_AVX2_FIELDS_H
#define SABER_AVX2_FIELDS_H

#include "arch/avx2/ntt.h"

/* Each of these may touch up to this many bytes past the end of its packed operand. */
enum { SABER_OVERRUN_BYTES = 16 };

/* Fields are extended with their sign. */
void saber_avx2_unpack(saber_poly *out, const uint8_t *in, unsigned width);

/* Packs bits shift .. shift + width - 1 of each (in[i] + addend). */
void saber_avx2_pack(uint8_t *out, const saber_poly *in, unsigned width, unsigned shift,
                     unsigned addend);

/* The centred binomial sampler, for half a polynomial: Saber+ may skip bytes between halves. */
void saber_avx2_sample_half(saber_vector *out, const uint8_t *in, unsigned mu);

#endif
