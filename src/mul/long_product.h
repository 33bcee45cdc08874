/* The one place where two words are multiplied into 64 bits. */
#ifndef SABER_LONG_PRODUCT_H
#define SABER_LONG_PRODUCT_H

#include "bytes.h"

#if (defined(__thumb__) && !defined(__thumb2__)) || defined(__ARM_ARCH_7M__)
/* Thumb-1 has no long multiply and libgcc's branches on a carry; the Cortex-M3's ends early on
 * small operands. The barrier keeps a compiler from putting the halves together again. */
SABER_INLINE int64_t saber_long_product(int32_t a, int32_t b) {
    const int32_t a_low = (int32_t)saber_barrier((uint16_t)a), a_high = a >> 16;
    const int32_t b_low = (uint16_t)b, b_high = b >> 16;
    const int32_t first = a_high * b_low + (int32_t)((uint32_t)a_low * (uint32_t)b_low >> 16);
    const int32_t second = a_low * b_high + (uint16_t)first;
    const int32_t high = a_high * b_high + (first >> 16) + (second >> 16);
    return (int64_t)((uint64_t)high << 32 | (uint32_t)a * (uint32_t)b);
}
#else
SABER_INLINE int64_t saber_long_product(int32_t a, int32_t b) {
    return (int64_t)a * b;
}
#endif

#endif
