/* Karatsuba over 16 x 16 schoolbook, as in the ARM paper. All is modulo 2^16, and exact there.
 *
 * A product of two polynomials of n coefficients fills 2 n, of which the last is zero. Buffers are
 * aligned as a lane is, and an output overlaps nothing else. */
#ifndef SABER_KARATSUBA_H
#define SABER_KARATSUBA_H

#include "kernels.h"

enum { SABER_BASE_N = 16 };

typedef void saber_base_product(saber_coef *h, const saber_coef *f, const saber_coef *g,
                                saber_watermark *mark);

typedef struct {
    saber_base_product *set; /* h = f g */
    saber_base_product *add; /* h = f g + the low half of h */
    size_t assembly_frame;   /* if they do not mark the stack themselves */
} saber_base;

extern const saber_base saber_base_portable;

/* h = f g, for the n in the name. */
typedef void saber_karatsuba(saber_coef *h, const saber_coef *f, const saber_coef *g,
                             saber_coef *temp, const saber_base *base, saber_watermark *mark);

saber_karatsuba saber_karatsuba_classical64, saber_karatsuba_inplace64, saber_karatsuba_inplace256;

/* The coefficients of temp that each needs. */
enum {
    SABER_CLASSICAL64_TEMP = 2 * 64 + 2 * 32,
    SABER_INPLACE64_TEMP = 64 / 4,
    SABER_INPLACE256_TEMP = 256 / 4 + SABER_INPLACE64_TEMP
};

#endif
