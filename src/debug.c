#include "debug.h"

#if defined(SABER_DEBUG)
#include "bytes.h"

void saber_assert(bool holds) {
    while (!holds) {
#if defined(__GNUC__)
        __builtin_trap();
#endif
    }
}

/* The top bit is set if and only if the value is outside; a range spans less than 2^31. */
SABER_INLINE uint32_t outside(int32_t value, int32_t low, int32_t high) {
    return saber_barrier(((uint32_t)value - (uint32_t)low) | ((uint32_t)high - (uint32_t)value));
}

#define ASSERT_EACH(value)                \
    uint32_t any = 0;                     \
    for (size_t i = 0; i < count; i++) {  \
        any |= outside(value, low, high); \
    }                                     \
    saber_assert(any >> 31 == 0)

void saber_assert_coefs(const void *coefs, size_t count, int32_t low, int32_t high) {
    const saber_coef *const values = coefs;
    ASSERT_EACH(low < 0 ? (int16_t)values[i] : values[i]);
}

void saber_assert_residues(const saber_residue *residues, size_t count, int32_t low, int32_t high) {
    ASSERT_EACH(residues[i]);
}

void saber_assert_nibbles(const saber_nibbles *s, size_t count, int32_t low, int32_t high) {
    ASSERT_EACH(saber_nibble(s, i));
}
#endif
