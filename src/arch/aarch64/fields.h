/* Reads packed fields of 4 to 13 bits straight into 32-bit lanes. Sixteen fields are a block of
 * 2 * width bytes, and a vector takes a quarter of them. No load leaves its block. */
#ifndef SABER_AARCH64_FIELDS_H
#define SABER_AARCH64_FIELDS_H

#include <arm_neon.h>

#include "types.h"

/* Where one quarter lies in every block. */
typedef struct {
    size_t offset;    /* of eight bytes that hold it */
    uint8x16_t bytes; /* those of each lane */
    int32x4_t shifts; /* to the top of the lane */
} neon_quarter;

SABER_INLINE neon_quarter neon_find_quarter(unsigned width, unsigned quarter) {
    const unsigned start = 4 * quarter * width, last = 2 * width - 8;
    const unsigned offset = start / 8 < last ? start / 8 : last;
    const uint32x4_t lanes = {0, 1, 2, 3};
    const uint32x4_t bits = lanes * width + (start - 8 * offset);

    return (neon_quarter){offset, (uint8x16_t)((bits >> 3) * 0x01010101 + 0x03020100),
                          (int32x4_t)(32 - width - (bits & 7))};
}

/* Each field is at the top of its lane, above bits of earlier fields. */
SABER_INLINE uint32x4_t neon_load_quarter(const uint8_t *block, const neon_quarter *quarter) {
    const uint8x16_t bytes = vcombine_u8(vld1_u8(block + quarter->offset), vdup_n_u8(0));
    return vshlq_u32((uint32x4_t)vqtbl1q_u8(bytes, quarter->bytes), quarter->shifts);
}

#endif
