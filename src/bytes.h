/* Moving, comparing and erasing bytes. No branch or address here depends on their values. */
#ifndef SABER_BYTES_H
#define SABER_BYTES_H

#include "saber/saber.h"
#include "types.h"

#if defined(__GNUC__) && defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define SABER_LITTLE_ENDIAN 1
#else
#define SABER_LITTLE_ENDIAN 0 /* or unknown: words are built from bytes */
#endif

SABER_INLINE bool saber_is_word_aligned(const void *pointer) {
    return ((uintptr_t)pointer & 3) == 0;
}

SABER_INLINE uint32_t saber_load32(const uint8_t *in) {
    return in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 | (uint32_t)in[3] << 24;
}

SABER_INLINE void saber_store32(uint8_t *out, uint32_t word) {
#if defined(SABER_ARCH_AARCH64) /* where gcc would gather the bytes in a vector, one by one */
    typedef saber_word __attribute__((aligned(1))) unaligned_word;
    *(unaligned_word *)(void *)out = word;
#else
    out[0] = (uint8_t)word;
    out[1] = (uint8_t)(word >> 8);
    out[2] = (uint8_t)(word >> 16);
    out[3] = (uint8_t)(word >> 24);
#endif
}

SABER_INLINE uint32_t saber_load32_aligned(const uint8_t *in) {
    return SABER_LITTLE_ENDIAN ? *(const saber_word *)(const void *)in : saber_load32(in);
}

SABER_INLINE void saber_store32_aligned(uint8_t *out, uint32_t word) {
    if (SABER_LITTLE_ENDIAN) {
        *(saber_word *)(void *)out = word;
    } else {
        saber_store32(out, word);
    }
}

SABER_INLINE uint32_t saber_swap32(uint32_t word) {
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

/* Trades the masked bits of `high` for the bits `distance` above them in `low`. */
SABER_INLINE void saber_trade(uint32_t *low, uint32_t *high, uint32_t mask, unsigned distance) {
    const uint32_t differs = (*low >> distance ^ *high) & mask;

    *high ^= differs;
    *low ^= differs << distance;
}

/* Hides a value from the optimiser, which might otherwise turn a mask back into a branch. */
SABER_INLINE uint32_t saber_barrier(uint32_t value) {
#if defined(__GNUC__)
    __asm__("" : "+r"(value));
    return value;
#else
    volatile uint32_t hidden = value;
    return hidden;
#endif
}

/* All ones if value is not zero, else zero. */
SABER_INLINE uint32_t saber_mask_if_nonzero(uint32_t value) {
    /* Seeing all of this, clang would compare with zero, which on Thumb-1 is a branch. */
    const uint32_t negated = saber_barrier(0U - value);
    return saber_barrier(0U - ((value | negated) >> 31));
}

/* The error if the condition is not zero, else SABER_OK. */
SABER_INLINE saber_status saber_error_if(uint32_t condition, saber_status error) {
    return (saber_status)(saber_mask_if_nonzero(condition) & (uint32_t)error);
}

/* Sizes are multiples of a lane. A copy may overlap if it moves down. */
void saber_copy(void *out, const void *in, size_t size);
void saber_wipe_lanes(void *aligned, size_t size);

#if defined(SABER_WIDE)
typedef uint32_t saber_two_lanes __attribute__((vector_size(16), may_alias, aligned(1)));
#endif

/* For a kernel, beneath which no frame may lie. */
SABER_INLINE void saber_copy_inline(void *out, const void *in, size_t size) {
    uint8_t *to = out;
    const uint8_t *from = in, *end = from + size;

    SABER_NO_MEMCPY(to);
#if defined(SABER_WIDE) /* such a CPU moves 16 bytes at once, from any address */
    for (; end - from >= 16; from += 16, to += 16) {
        *(saber_two_lanes *)to = *(const saber_two_lanes *)from;
    }
#endif
    if (saber_is_word_aligned(to) && saber_is_word_aligned(from)) {
        for (; from != end; from += 8, to += 8) {
            const uint32_t low = saber_load32_aligned(from), high = saber_load32_aligned(from + 4);
            saber_store32_aligned(to, low);
            saber_store32_aligned(to + 4, high);
        }
    }
    while (from != end) {
        *to++ = *from++;
    }
}

/* In place of an assignment, which might call memcpy. */
static inline void saber_copy_struct(volatile void *out, const void *in, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((volatile uint8_t *)out)[i] = ((const uint8_t *)in)[i];
    }
}

/* Zero if and only if the bytes are equal. The size is a multiple of a word. */
uint32_t saber_difference(const uint8_t *a, const uint8_t *b, size_t size);

/* Each acts if the condition is not zero, and else writes back what was there. */
void saber_replace_if(uint8_t seed[SABER_SEED_BYTES], const uint8_t *other, uint32_t condition);
void saber_clear_if(uint8_t *bytes, size_t size, uint32_t condition);

#endif
