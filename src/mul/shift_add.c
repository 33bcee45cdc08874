/* A multiplier that never multiplies, in the least memory: a streams by, and s stays in nibbles.
 *
 * Each bit of s becomes a mask, which selects coefficients of a to add; Horner's rule then joins
 * the four bits of a nibble. A word holds two neighbours of a, as low + 2^19 high, and one mask
 * serves four sums. So two instructions multiply two coefficients by one bit. */
#include "bytes.h"
#include "mul/generated/shift_add_constants.h"
#include "source.h"

enum {
    PAIRS = SHIFT_ADD_PAIRS,
    SUMS = 4,                 /* as many as a word of s has coefficients of one parity */
    REACH = PAIRS / SUMS + 1, /* words of s that meet a chunk of a in those sums */
    WORDS = SABER_N / 8,
    HIGH = SHIFT_ADD_HIGH,
    FIELD = (1 << SABER_Q_BITS) - 1,
    LOW_BIAS = SHIFT_ADD_LOW_BIAS,               /* keeps the low field from borrowing */
    SCRATCH_BYTES = 4 * PAIRS + SABER_LANE_BYTES /* a lane more, to unpack in place */
};
#define BOTH_FIELDS ((uint32_t)FIELD << HIGH | FIELD)
_Static_assert(2 * PAIRS == SABER_CHUNK, "the pairs are one chunk");
_Static_assert(SCRATCH_BYTES == SABER_SCRATCH_OF(saber_mul_shift_add), "see the catalogue");

/* All ones if the top bit of that byte is set. */
SABER_INLINE uint32_t mask_of(uint32_t bits, size_t byte) {
    return saber_barrier((uint32_t)((int32_t)(bits << (24 - 8 * byte)) >> 31));
}

/* Adds the pairs times one bit of every other nibble: the bit that `shift` brings to the top of a
 * byte. The window runs backward through s. Volatile, or compilers copy the pairs to the stack. */
SABER_INLINE void add_selected(uint32_t sums[SUMS], const volatile saber_word *pairs,
                               const volatile uint32_t *window, unsigned shift) {
    uint32_t bits = window[0] << shift;
    uint32_t masks[SUMS];

    SABER_UNROLL
    for (size_t i = 0; i < SUMS - 1; i++) { /* an initialiser can become a call of memset */
        masks[i] = mask_of(bits, i);
    }
    SABER_UNROLL
    for (size_t k = 0; k < PAIRS; k++) {
        const size_t newest = ~k % SUMS;
        const uint32_t pair = pairs[k];
        SABER_UNROLL
        for (size_t i = SUMS - 1; i; i--) {
            sums[i] = saber_barrier(sums[i] + (pair & masks[(newest + i) % SUMS]));
        }
        if (k % SUMS == 0) {
            bits = window[1 + k / SUMS] << shift;
        }
        masks[newest] = mask_of(bits, newest); /* last, so that RV32E has registers enough */
        sums[0] = saber_barrier(sums[0] + (pair & masks[newest]));
    }
}

SABER_INLINE void add_at(saber_coef *sum, size_t i, uint32_t value) {
    saber_coef *const at = sum + i % SABER_N;

    *at = (saber_coef)(i & SABER_N ? *at - value : *at + value); /* x^256 = -1 */
}

/* Eight coefficients of the window, times the chunk, go to the sum from `first` on. */
static void add_block(saber_coef *sum, size_t first, const saber_word *pairs,
                      const uint32_t window[REACH], saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (unsigned odd = 0; odd < 2; odd++) {
        uint32_t sums[SUMS];

        sums[0] = sums[1] = sums[2] = sums[3] = 0;
        for (unsigned shift = odd ? 0 : 4;; shift++) {
            add_selected(sums, pairs, window, shift);
            if (shift % 4 == 3) {
                break;
            }
            /* The top bit of a nibble stands for -8. A plain negation can become a multiply. */
            const uint32_t negate = saber_barrier(shift % 4 == 0 ? ~0U : 0);
            SABER_UNROLL
            for (size_t i = 0; i < SUMS; i++) {
                sums[i] = (((sums[i] ^ negate) + (negate & (LOW_BIAS + 1))) & BOTH_FIELDS) << 1;
            }
        }
        SABER_UNROLL
        for (size_t i = 0; i < SUMS; i++) {
            add_at(sum, first + odd + 2 * i, sums[i]);
            add_at(sum, first + odd + 2 * i + 1, sums[i] >> HIGH);
        }
    }
}

SABER_INLINE uint32_t negate_nibbles(uint32_t nibbles) {
    return (0x88888888 - (nibbles & 0x77777777)) ^ (~nibbles & 0x88888888);
}

/* Its frame is gone when the next chunk is read, under which lies the permutation. */
SABER_NOINLINE static void add_chunk(const saber_product *product, size_t first) {
    const saber_nibbles *const s = product->secret;
    uint32_t window[REACH];

    for (size_t word = 0; word < WORDS; word++) {
        for (size_t back = 0; back < REACH; back++) {
            const uint32_t nibbles = s[(word - back) % WORDS];
            window[back] = back > word ? negate_nibbles(nibbles) : nibbles;
        }
        add_block(product->sum, first + 8 * word - 2, product->scratch, window, product->mark);
    }
}

/* Bits above `width` are noise, and only reach the bits of the sum that are noise too. */
SABER_INLINE void unpack_pairs(saber_word *pairs, const uint8_t *next, unsigned width) {
    uint32_t bits = 0, pair = 0;

    for (unsigned i = 0, held = 0; i < SABER_CHUNK; i++, held -= width, bits >>= width) {
        for (; held < width; held += 8) {
            bits |= (uint32_t)*next++ << held;
        }
        pair = pair >> HIGH | bits << HIGH;
        pairs[i / 2] = pair;
    }
}

static void multiply(const saber_product *product) {
    uint8_t *const packed =
        (uint8_t *)product->scratch + SCRATCH_BYTES - (size_t)product->width * SABER_LANE_BYTES;

    if (product->first) {
        saber_wipe_lanes(product->sum, SABER_COEFS_BYTES);
    }
    for (size_t first = 0; first < SABER_N; first += SABER_CHUNK) {
        saber_source_read(product->source, packed, product->width);
        unpack_pairs(product->scratch, packed, product->width);
        add_chunk(product, first);
    }
}

const saber_multiplier saber_mul_shift_add = {.multiply = multiply,
                                              SABER_SIZES_OF(saber_mul_shift_add)};
