/* The least memory: a streams through a chunk at a time, as the taps of a filter over s. */
#include "types.h"

#if defined(SABER_ARCH_ARMV6M)
#include "arch/armv6m/generated/frames.h"
#include "bytes.h"
#include "source.h"

enum { TAPS = SABER_CHUNK / 2, UPPER_LANE = 19, BLOCKS = SABER_N / TAPS, BLOCK_WORDS = TAPS / 8 };

/* For k < 32, adds the sum of taps[i] * s[k + i + 1]: one lane to lower[k], one to upper[k]. */
void saber_m0_filter(saber_coef *lower, saber_coef *upper, const saber_word *taps,
                     const saber_nibbles *s);

/* Turns the packed chunk in the scratch into taps, the last coefficients first. */
SABER_NOINLINE static void pair_up(const saber_product *product) {
    _Alignas(SABER_LANE_BYTES) saber_coef a[SABER_CHUNK];
    saber_word *taps = product->scratch;

    saber_unpack_chunk(product, a, product->scratch);
    for (size_t i = 0; i < TAPS; i++) {
        taps[TAPS - 1 - i] = (uint32_t)(int16_t)a[i] + ((uint32_t)a[TAPS + i] << UPPER_LANE);
    }
}

/* x^256 = -1, so terms that wrap are subtracted: they are added between two complements.
 * Beneath add_chunk, this short loop is shallower than the filter. */
SABER_NOINLINE static void complement(saber_coef *sum, size_t count) {
    for (saber_word *pair = (void *)sum; pair != (void *)(sum + count); pair += 2) {
        pair[0] = ~pair[0];
        pair[1] = ~pair[1];
    }
}

/* The sum before `start` is complemented on entry, and a chunk more of it on return. */
SABER_NOINLINE static void add_chunk(const saber_product *product, size_t start) {
    const saber_nibbles *s = product->secret;
    saber_coef *const sum = product->sum;
    saber_nibbles wrapped[2 * BLOCK_WORDS];

    saber_mark_stack(product->mark, saber_m0_filter_frame);
    for (size_t i = 0; i < BLOCK_WORDS; i++) {
        const uint32_t signs = 0x88888888, last = s[(BLOCKS - 1) * BLOCK_WORDS + i];
        wrapped[i] = (signs - (last & ~signs)) ^ (~last & signs); /* eight negations */
        wrapped[BLOCK_WORDS + i] = s[i];
    }
    const saber_nibbles *window = wrapped;
    size_t at = start;
    do {
        saber_coef *const lower = sum + at;
        at = (at + TAPS) % SABER_N;
        if (at == start) {
            complement(sum + at, TAPS);
        }
        saber_m0_filter(lower, sum + at, product->scratch, window);
        window = s;
        s += BLOCK_WORDS;
    } while (at != start);
    complement(sum + at + TAPS, TAPS);
}

static void multiply(const saber_product *product) {
    if (product->first) {
        saber_wipe_lanes(product->sum, SABER_COEFS_BYTES);
    }
    for (size_t start = 0; start < SABER_N; start += SABER_CHUNK) {
        saber_source_read(product->source, product->scratch, product->width);
        pair_up(product);
        add_chunk(product, start);
    }
    complement(product->sum, SABER_N);
}

const saber_multiplier saber_m0_schoolbook = {.multiply = multiply,
                                              SABER_SIZES_OF(saber_m0_schoolbook)};
#endif
