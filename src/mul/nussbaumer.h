/* Nussbaumer's transform, for cores whose multiplier is slow or absent: 2,016 multiplies a product.
 *
 * With y = x^16, a polynomial is sixteen blocks, the factors of x^0 to x^15, and a block is a
 * polynomial modulo y^16 + 1. There y is a 32nd root of unity, and to multiply by it is to rotate.
 * So a product is found from its values at x = y^k, by additions and 32 products of blocks. The
 * even k give U = a s modulo x^16 - 1, and the odd k give V = a s modulo x^16 + 1; then
 *
 *     2 a s = (y + 1) U - (y - 1) V.
 *
 * These two halves take turns in the scratch. Each is four groups, and group t holds the points
 * k = t + 8 m. Nothing is divided on the way: words wrap, and the result lies in bits 7 to 19. */
#ifndef SABER_NUSSBAUMER_H
#define SABER_NUSSBAUMER_H

#include "kernels.h"

/* The four groups of a half, t = half + 2 g: the polynomial modulo x^4 - y^(4 t). */
typedef void saber_nussbaumer_split(saber_word *groups, const saber_coef *poly, unsigned half,
                                    saber_watermark *mark);
/* Two layers of the transform between a group and its four points. `in` may be overwritten. */
typedef void saber_nussbaumer_layers(saber_word *out, saber_word *in, unsigned t,
                                     saber_watermark *mark);
/* Each of four blocks becomes 4 times its product with a block of s, modulo 2^31. */
typedef void saber_nussbaumer_product(saber_word *points, const int8_t *s, saber_watermark *mark);
/* Undoes a split, and adds that half's share of the product. The groups may be overwritten. */
typedef void saber_nussbaumer_merge(saber_coef *sum, saber_word *groups, unsigned half,
                                    saber_watermark *mark);

/* By half or by group. They may agree on any order of a half's groups and of a group's points. */
typedef struct {
    saber_nussbaumer_split *split[2];
    saber_nussbaumer_layers *evaluate[8];
    saber_nussbaumer_product *multiply;
    saber_nussbaumer_layers *interpolate[8]; /* 4 times the inverse of evaluate */
    saber_nussbaumer_merge *merge[2];
    size_t frame; /* of steps in assembly, which leave the mark alone */
} saber_nussbaumer;

void saber_nussbaumer_prepare(const saber_nussbaumer *steps, int8_t *secret, const saber_nibbles *s,
                              void *scratch, saber_watermark *mark);
void saber_nussbaumer_multiply(const saber_nussbaumer *steps, const saber_product *product,
                               const int8_t *secret);

#define SABER_NUSSBAUMER_MULTIPLIER(name, steps)                                    \
    static void name##_prepare(void *secret, const saber_nibbles *s, void *scratch, \
                               saber_watermark *mark) {                             \
        saber_nussbaumer_prepare(&(steps), secret, s, scratch, mark);               \
    }                                                                               \
    static void name##_multiply(const saber_product *product) {                     \
        saber_nussbaumer_multiply(&(steps), product, product->secret);              \
    }                                                                               \
    const saber_multiplier name = {                                                 \
        .prepare = name##_prepare, .multiply = name##_multiply, SABER_SIZES_OF(name)}

#endif
