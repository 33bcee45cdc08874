/* Exact sums of products modulo x^256 + 1, by NTTs modulo 7681 and 3329. */
#ifndef SABER_AVX2_NTT_H
#define SABER_AVX2_NTT_H

#include "arch/avx2/vector.h"

typedef struct {
    saber_vector v[SABER_POLY_VECTORS];
} saber_poly;

/* For each prime, 128 residues of degree one. */
typedef struct {
    saber_poly modulo[2];
} saber_spectrum;

/* A secret's spectrum, arranged to give the low and the high coefficients of a product. */
typedef struct {
    saber_spectrum low, high;
} saber_prepared;

/* Coefficients are signed, and at most 2^12 in magnitude. */
void saber_avx2_transform(saber_spectrum *out, const saber_poly *a);
void saber_avx2_prepare(saber_prepared *out, const saber_poly *s);

/* The sum of a[j] s[j] over j < rank, modulo 2^16, if rank * |s| <= 12. */
void saber_avx2_inner_product(saber_poly *out, const saber_spectrum *a, const saber_prepared *s,
                              unsigned rank, saber_spectrum *scratch);

#endif
