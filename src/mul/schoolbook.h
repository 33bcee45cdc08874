/* The multiplier with the least memory: a streams through a short window, and s stays in nibbles.
 *
 * In blocks of eight coefficients the product is C[m] = sum of A[d] S[m - d], where A[d] is the
 * Toeplitz matrix a[8 d + row - column]. Three levels of Karatsuba take one block product to 27
 * multiplies, and each word holds two fields, low + e * high with e = 2^19. As e * e = 0,
 *
 *     (A + e A') (S + e S') = A S + e (A S' + A' S),
 *
 * so those 27 multiplies serve three block products, or two if the low field is dropped. */
#ifndef SABER_SCHOOLBOOK_H
#define SABER_SCHOOLBOOK_H

#include "kernels.h"

typedef int16_t SABER_MAY_ALIAS saber_centred;

/* Multiplies two matrices by all of s. They lie `gap` blocks apart, and the second ends with the 32
 * coefficients of the window. Word 8 m + i of the sum holds coefficient i of C[2 m] + e C[2 m + 1].
 *   gap 1: A[d] and A[d + 1] for even d, in every product but those of two odd blocks;
 *   gap 2: A[d] and A[d + 2] for odd d, by the odd blocks of s. The high field is an even C.
 * S' begins at the odd block `first`, negated until it wraps. */
typedef void saber_sweep(saber_word *sum, const saber_nibbles *s, size_t first,
                         const saber_centred *window, size_t gap, saber_watermark *mark);

/* `assembly_frame` is the depth of a sweep that does not mark the stack itself. */
void saber_schoolbook_multiply(const saber_product *product, saber_sweep *sweep,
                               size_t assembly_frame);
void saber_schoolbook_finish(void *sum, void *scratch, saber_watermark *mark);

#define SABER_SCHOOLBOOK_MULTIPLIER(name, sweep, assembly_frame)   \
    static void name##_multiply(const saber_product *product) {    \
        saber_schoolbook_multiply(product, sweep, assembly_frame); \
    }                                                              \
    const saber_multiplier name = {                                \
        .multiply = name##_multiply, .finish = saber_schoolbook_finish, SABER_SIZES_OF(name)}

#endif
