/* What src/wide asks of a CPU with vector instructions. Every buffer may have any alignment. */
#ifndef SABER_VECTOR_KERNELS_H
#define SABER_VECTOR_KERNELS_H

#include "kernels.h"

enum {
    SABER_WAYS = 4, /* hashes that one permutation serves */
    SABER_VECTOR_BYTES = 32,
    SABER_POLY_VECTORS = SABER_COEFS_BYTES / SABER_VECTOR_BYTES,
    SABER_OVERRUN_BYTES = 16 /* how far past its packed operand a kernel may reach */
};

typedef long long saber_vector
    __attribute__((vector_size(SABER_VECTOR_BYTES), may_alias, aligned(1)));

/* Signed coefficients of 16 bits. */
typedef struct {
    saber_vector v[SABER_POLY_VECTORS];
} saber_poly;

/* A public polynomial and a secret one, transformed for the product. */
typedef struct {
    saber_poly modulo[2];
} saber_spectrum;

typedef struct {
    saber_spectrum low, high;
} saber_prepared;

struct saber_vector_kernels {
    const char *name;
    /* These kernels, or lesser ones with the same results, or null. Only those may then run. */
    const saber_vector_kernels *(*for_this_cpu)(void);

    saber_keccak keccak; /* on plain lanes */
    void (*permute_four)(saber_lane *const states[SABER_WAYS], saber_watermark *mark);

    /* As in saber_codec, for whole polynomials and any width from 1 to 13. */
    void (*pack)(uint8_t *out, const saber_poly *in, unsigned width, unsigned shift,
                 unsigned addend, saber_watermark *mark);
    void (*unpack)(saber_poly *out, const uint8_t *in, unsigned width, saber_watermark *mark);
    /* Half a polynomial, since Saber+ may skip bytes between the halves. */
    void (*sample_half)(saber_vector *out, const uint8_t *in, unsigned mu, saber_watermark *mark);
    /* Not zero if a coefficient's magnitude exceeds the limit. Such a one becomes zero. */
    uint32_t (*check_range)(saber_poly *s, unsigned limit, saber_watermark *mark);
    /* v -= other << shift */
    void (*subtract)(saber_poly *v, const saber_poly *other, unsigned shift, saber_watermark *mark);

    /* Coefficients are at most 2^12 in magnitude. */
    void (*transform)(saber_spectrum *out, const saber_poly *a, saber_watermark *mark);
    void (*prepare)(saber_prepared *out, const saber_poly *s, saber_watermark *mark);
    /* The sum of a[j] s[j] over j < rank, modulo 2^16, if each |s| <= SABER_SECRET_LIMIT(rank). */
    void (*inner_product)(saber_poly *out, const saber_spectrum *a, const saber_prepared *s,
                          unsigned rank, saber_spectrum *scratch, saber_watermark *mark);

    /* Zeroes at least a vector of memory. */
    void (*wipe)(void *memory, size_t size);
    /* Zeroes the registers that these kernels and their callers have used. */
    void (*clean_up)(void);
};

#endif
