#include "bytes.h"

void saber_copy(void *out, const void *in, size_t size) {
    saber_copy_inline(out, in, size);
}

uint32_t saber_difference(const uint8_t *a, const uint8_t *b, size_t size) {
    const uint8_t *end = a + size;
    uint32_t difference = 0;

#if defined(SABER_WIDE)
    saber_two_lanes four = {0};
    for (; end - a >= 16; a += 16, b += 16) {
        four |= *(const saber_two_lanes *)a ^ *(const saber_two_lanes *)b;
    }
    difference = four[0] | four[1] | four[2] | four[3];
#endif
    if (saber_is_word_aligned(a) && saber_is_word_aligned(b)) {
        for (; a != end; a += 4, b += 4) {
            difference |= saber_load32_aligned(a) ^ saber_load32_aligned(b);
        }
    }
    while (a != end) {
        difference |= (uint32_t)(*a++ ^ *b++);
    }
    return difference;
}

void saber_replace_if(uint8_t seed[SABER_SEED_BYTES], const uint8_t *other, uint32_t condition) {
    const uint32_t mask = saber_mask_if_nonzero(condition);

    for (size_t i = 0; i < SABER_SEED_BYTES; i++) {
        seed[i] ^= (uint8_t)(mask & (uint32_t)(seed[i] ^ other[i]));
    }
}

/* Not inlined, since the bytes are secret and a public call's own frame is not wiped. */
SABER_NOINLINE void saber_clear_if(uint8_t *bytes, size_t size, uint32_t condition) {
    const uint32_t kept = ~saber_mask_if_nonzero(condition);

    for (size_t i = 0; i < size; i++) {
        bytes[i] &= (uint8_t)kept;
    }
}

/* Not inlined, to spare flash where the library is one file. */
SABER_NOINLINE void saber_wipe(void *buffer, size_t size) {
    volatile uint8_t *bytes = buffer;
    for (size_t i = 0; bytes && i < size; i++) {
        bytes[i] = 0;
    }
}

void saber_wipe_lanes(void *aligned, size_t size) {
    typedef uintptr_t SABER_MAY_ALIAS native_word; /* a Cortex-M4 stores two faster than a lane */
    enum { RUN = 16 };
    volatile native_word *word = aligned, *end = word + size / sizeof *word;

    for (size_t odd = size / sizeof *word % RUN; odd; odd--) {
        *word++ = 0;
    }
    for (; word != end; word += RUN) {
        SABER_UNROLL
        for (size_t i = 0; i < RUN; i++) {
            word[i] = 0;
        }
    }
}
