/* Between coefficients and bit planes, for one share. */
#ifndef SABER_PLANES_H
#define SABER_PLANES_H

#include "bytes.h"
#include "masked/call.h"

/* Bit i of planes[p * stride] is bit p of coefficient i. */
void saber_to_planes(saber_word *planes, size_t stride, const saber_coef in[SABER_GROUP],
                     saber_watermark *mark);

/* Transposes each square of four by four blocks of `block` bits, which is 1 or 4. */
SABER_INLINE void saber_transpose_four(uint32_t x[4], unsigned block) {
    const uint32_t near = block == 1 ? 0x55555555 : 0x0F0F0F0F;
    const uint32_t far = block == 1 ? 0x33333333 : 0x00FF00FF;

    saber_trade(&x[0], &x[1], near, block);
    saber_trade(&x[2], &x[3], near, block);
    saber_trade(&x[0], &x[2], far, 2 * block);
    saber_trade(&x[1], &x[3], far, 2 * block);
}

/* Field i of eight that fill `width` bytes, with any bits above it. */
SABER_INLINE uint32_t saber_field(const uint8_t *in, unsigned width, unsigned i) {
    const size_t bit = saber_times(i, width), first = bit / 8, last = (bit + width - 1) / 8;

    return (last == first ? in[first] : in[first] | (uint32_t)in[last] << 8) >> bit % 8;
}

#endif
