/* The multiplier of the Saber+ paper: a signed Montgomery NTT modulo 10,487,809, of 5 to 8 layers.
 * The prime covers a single product with a centred a, so each is inverted on its own.
 * tools/gen/papers/montgomery.py writes the transforms and derives the bounds. */
#ifndef SABER_MONTGOMERY_H
#define SABER_MONTGOMERY_H

#include "kernels.h"
#include "mul/long_product.h"
#include "mul/papers/generated/montgomery_constants.h"

typedef struct {
    void (*forward)(saber_residue *poly, saber_watermark *mark);
    /* a = a b / 2^32, in place, block by block. */
    void (*multiply_blocks)(saber_residue *a, const saber_residue *b, saber_watermark *mark);
    /* Also removes that factor. Each result is within the prime of zero. */
    void (*inverse)(saber_residue *poly, saber_watermark *mark);
    size_t assembly_frame; /* of transforms that do not mark the stack themselves */
} saber_montgomery;

/* x / 2^32, of magnitude at most |x| / 2^32 + M / 2. */
SABER_INLINE int32_t saber_montgomery_reduce(int64_t x) {
    const int32_t multiple = (int32_t)((uint32_t)x * SABER_MONTGOMERY_M_INVERSE);
    return (int32_t)(x >> 32) - (int32_t)(saber_long_product(multiple, SABER_MONTGOMERY_M) >> 32);
}

/* One product modulo x^degree - root, in place, with lazy 64-bit sums. */
SABER_INLINE void saber_montgomery_multiply_block(saber_residue *a, const saber_residue *b,
                                                  size_t degree, int32_t root) {
    int32_t x[8];

    SABER_UNROLL
    for (size_t i = 0; i < degree; i++) {
        x[i] = a[i];
        SABER_NO_MEMCPY(x[i]);
    }
    SABER_UNROLL
    for (size_t k = 0; k < degree; k++) {
        int64_t wrapped = 0, sum = 0;
        SABER_UNROLL
        for (size_t i = 0; i < degree; i++) {
            if (i > k) {
                wrapped += saber_long_product(x[i], b[degree + k - i]);
            } else {
                sum += saber_long_product(x[i], b[k - i]);
            }
        }
        if (k + 1 < degree) {
            sum += saber_long_product(saber_montgomery_reduce(wrapped), root);
        }
        a[k] = saber_montgomery_reduce(sum);
    }
}

void saber_montgomery_prepare(const saber_montgomery *ntt, void *secret, const saber_nibbles *s,
                              saber_watermark *mark);
void saber_montgomery_multiply(const saber_montgomery *ntt, const saber_product *product);

void saber_ntt5_multiply_blocks(saber_residue *a, const saber_residue *b, saber_watermark *mark);
void saber_ntt6_multiply_blocks(saber_residue *a, const saber_residue *b, saber_watermark *mark);
void saber_ntt7_multiply_blocks(saber_residue *a, const saber_residue *b, saber_watermark *mark);
void saber_ntt8_multiply_blocks(saber_residue *a, const saber_residue *b, saber_watermark *mark);

/* Defines a multiplier from the fields of a saber_montgomery. */
#define SABER_MONTGOMERY_MULTIPLIER(name, ...)                                      \
    static const saber_montgomery name##_ntt = {__VA_ARGS__};                       \
    static void name##_prepare(void *secret, const saber_nibbles *s, void *scratch, \
                               saber_watermark *mark) {                             \
        (void)scratch;                                                              \
        saber_montgomery_prepare(&name##_ntt, secret, s, mark);                     \
    }                                                                               \
    static void name##_multiply(const saber_product *product) {                     \
        saber_montgomery_multiply(&name##_ntt, product);                            \
    }                                                                               \
    const saber_multiplier name = {                                                 \
        .prepare = name##_prepare, .multiply = name##_multiply, SABER_SIZES_OF(name)}

#endif
