/* Where packed polynomials come from, in order, and in as small pieces as the reader likes. */
#ifndef SABER_SOURCE_H
#define SABER_SOURCE_H

#include "debug.h"
#include "kernels.h"

/* No read reaches past the end of a polynomial. A kind of source that needs more state is a struct
 * that begins with this one. */
typedef void saber_reader(saber_source *source, uint8_t *out, size_t lanes);
struct saber_source {
    saber_reader *read;
    const uint8_t *next; /* null unless the bytes lie in memory */
};

saber_reader saber_read_memory;

SABER_INLINE saber_source saber_from_memory(const uint8_t *bytes) {
    return (saber_source){saber_read_memory, bytes};
}

SABER_INLINE void saber_source_read(saber_source *source, uint8_t *out, size_t lanes) {
    source->read(source, out, lanes);
}

/* The next lanes where they lie, at any alignment; or, if they lie nowhere, read into temp. */
SABER_INLINE const uint8_t *saber_source_view(saber_source *source, uint8_t *temp, size_t lanes) {
    const uint8_t *const next = source->next;

    if (!next) {
        saber_source_read(source, temp, lanes);
        return temp;
    }
    source->next += lanes * SABER_LANE_BYTES;
    return next;
}

SABER_INLINE void saber_unpack_chunk(const saber_product *product, saber_coef *out,
                                     const void *packed) {
    product->unpack(out, packed, product->width, product->mark);
    saber_assert_coefs(out, SABER_CHUNK, -(1 << (product->width - 1)),
                       (1 << (product->width - 1)) - 1);
}

/* The next SABER_CHUNK coefficients of a product's public operand, centred. `packed` is a
 * temporary of `width` lanes. */
SABER_INLINE void saber_read_chunk(const saber_product *product, saber_coef *out, void *packed) {
    saber_source_read(product->source, packed, product->width);
    saber_unpack_chunk(product, out, packed);
}

#endif
