/* The multipliers of the ARM paper: Toom-Cook-4 over either Karatsuba, and Karatsuba alone. */
#ifndef SABER_TOOM_H
#define SABER_TOOM_H

#include "mul/papers/karatsuba.h"

enum { SABER_TOOM_PARTS = 4, SABER_TOOM_POINTS = 7, SABER_TOOM_N = SABER_N / SABER_TOOM_PARTS };

/* The operands begin as the first 256 coefficients of a and s. */
typedef struct {
    saber_coef a[SABER_TOOM_POINTS * SABER_TOOM_N], s[SABER_TOOM_POINTS * SABER_TOOM_N];
    saber_coef w[SABER_TOOM_POINTS][2 * SABER_TOOM_N];
    saber_coef temp[]; /* for Karatsuba */
} saber_toom_scratch;

typedef struct {
    saber_coef a[SABER_N], s[SABER_N], h[2 * SABER_N], temp[SABER_INPLACE256_TEMP];
} saber_karatsuba_scratch;

/* sum += a s modulo x^256 + 1, right in the low 13 bits. */
void saber_toom_add(saber_coef *sum, saber_toom_scratch *scratch, saber_karatsuba *karatsuba64,
                    const saber_base *base, saber_watermark *mark);
void saber_karatsuba_add(saber_coef *sum, saber_karatsuba_scratch *scratch,
                         saber_karatsuba *karatsuba256, const saber_base *base,
                         saber_watermark *mark);

/* The same, as the `multiply` of a multiplier. */
void saber_toom_multiply(const saber_product *product, saber_karatsuba *karatsuba64,
                         const saber_base *base);
void saber_karatsuba_multiply(const saber_product *product, saber_karatsuba *karatsuba256,
                              const saber_base *base);

#define SABER_OVER_KARATSUBA_(name, outer, karatsuba, base, temp)                                \
    static void name##_multiply(const saber_product *product) {                                  \
        outer##_multiply(product, karatsuba, &(base));                                           \
    }                                                                                            \
    _Static_assert(                                                                              \
        sizeof(outer##_scratch) + (temp) * sizeof(saber_coef) == SABER_SCRATCH_OF(name), #name); \
    const saber_multiplier name = {.multiply = name##_multiply, SABER_SIZES_OF(name)}

/* Defines the three multipliers over one 16 x 16 product. */
#define SABER_TOOM_MULTIPLIERS(prefix, base)                                                       \
    SABER_OVER_KARATSUBA_(prefix##_toom_classical, saber_toom, saber_karatsuba_classical64, base,  \
                          SABER_CLASSICAL64_TEMP);                                                 \
    SABER_OVER_KARATSUBA_(prefix##_toom_inplace, saber_toom, saber_karatsuba_inplace64, base,      \
                          SABER_INPLACE64_TEMP);                                                   \
    SABER_OVER_KARATSUBA_(prefix##_karatsuba_inplace, saber_karatsuba, saber_karatsuba_inplace256, \
                          base, 0)

#endif
