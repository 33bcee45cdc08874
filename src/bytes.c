#include "bytes.h"

void saber_copy(void *out, const void *in, size_t size) {
    uint8_t *to = out;
    const uint8_t *from = in, *end = from + size;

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

uint32_t saber_difference(const uint8_t *a, const uint8_t *b, size_t size) {
    const uint8_t *end = a + size;
    uint32_t difference = 0;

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

void saber_wipe(void *buffer, size_t size) {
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

/* The profiles' depths are measured with gcc 12 at -O2, file by file. Other builds may have
 * larger frames. No macro tells of -O1, -O3 or LTO, so CMake does. */
#if !defined(__OPTIMIZE__)
enum { STACK_MARGIN = 2048 };
#elif defined(__clang__) || defined(__OPTIMIZE_SIZE__) || defined(SABER_OTHER_FLAGS)
enum { STACK_MARGIN = 256 };
#elif defined(SABER_AMALGAMATION) || __GNUC__ != 12
enum { STACK_MARGIN = 64 };
#else
enum { STACK_MARGIN = 0 };
#endif

SABER_NOINLINE void saber_wipe_stack(size_t size) {
#if defined(__x86_64__) && !defined(__OPTIMIZE__)
    /* Here gcc would divide to align an array of variable length. No profile asks for this much. */
    saber_lane dead[(4096 + STACK_MARGIN) / SABER_LANE_BYTES];
    (void)size;
    saber_wipe_lanes(dead, sizeof dead);
#else
    saber_lane dead[(size + STACK_MARGIN) / SABER_LANE_BYTES];
    saber_wipe_lanes(dead, size + STACK_MARGIN);
#endif
}
