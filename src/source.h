/* How a multiplier reads its public operand, in as small pieces as it likes. */
#ifndef SABER_SOURCE_H
#define SABER_SOURCE_H

#include "sym/sponge.h"

/* The first `streamed` lanes come from the sponge and the rest from `bytes`. */
struct saber_source {
    saber_sponge *sponge;
    size_t streamed;
    const uint8_t *bytes;
    void (*unpack)(saber_coef *out, const uint8_t *in, unsigned width); /* the profile's */
};

/* The next lanes of the packed polynomial, which has 4 * width of them. */
void saber_source_read(saber_source *source, uint8_t *out, size_t lanes);

/* A whole polynomial of 10 bits, where it lies and at any alignment: those are never streamed. */
SABER_INLINE const uint8_t *saber_source_in_place(saber_source *source) {
    const uint8_t *packed = source->bytes;
    source->bytes += SABER_N * SABER_P_BITS / 8;
    return packed;
}

/* The next SABER_CHUNK coefficients, centred. `packed` is a temporary of `width` lanes. */
SABER_INLINE void saber_read_chunk(const saber_product *product, saber_coef *out, void *packed) {
    saber_source_read(product->source, packed, product->width);
    product->source->unpack(out, packed, product->width);
}

/* Coefficient i of a secret. */
SABER_INLINE int32_t saber_nibble(const saber_nibbles *s, size_t i) {
    return (int32_t)(s[i / 8] << (28 - 4 * (i % 8))) >> 28;
}

#endif
