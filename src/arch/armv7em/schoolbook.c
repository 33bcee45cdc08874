/* The least memory: a streams through a chunk at a time, and s stays in nibbles. A word of a or of
 * the sum holds two coefficients, low + 2^19 high; tools/gen/m4/schoolbook.py says why. */
#include "types.h"

#if defined(SABER_ARCH_ARMV7EM)
#include "arch/armv7em/generated/frames.h"
#include "bytes.h"
#include "source.h"

enum { FIELD_BITS = 19, CHUNK_WORDS = SABER_CHUNK / 2 };
enum { RUN = 8 }; /* how far loops are unrolled */

/* Adds to the sum the chunk in the scratch times s, starting from word `first` of s, -32 < first.
 */
typedef void convolution(saber_word *scratch, saber_word *sum, const saber_nibbles *s, int first);
convolution saber_m4_convolve, saber_m4_convolve_on_stack;

/* A chunk is read to offset `packed` of the scratch, which unpacking does not overtake. */
SABER_INLINE void multiply_with(const saber_product *product, convolution *convolve,
                                size_t packed) {
    if (product->first) {
        saber_wipe_lanes(product->sum, SABER_COEFS_BYTES);
    }
    for (int first = 0; first > -SABER_N / 8; first -= SABER_CHUNK / 8) {
        saber_read_chunk(product, product->scratch, (uint8_t *)product->scratch + packed);
        saber_word *const a = product->scratch;
        for (saber_word *run = a; run != a + CHUNK_WORDS; run += RUN) {
            SABER_UNROLL
            for (size_t i = 0; i < RUN; i++) {
                run[i] = (uint32_t)(int16_t)run[i] + (run[i] >> 16 << FIELD_BITS);
            }
        }
        convolve(a, product->sum, product->secret, first);
    }
}

static void multiply(const saber_product *product) {
    saber_mark_stack(product->mark, saber_m4_convolve_frame);
    multiply_with(product, saber_m4_convolve, SABER_CHUNK_BYTES);
}

/* The scratch has one lane more than a chunk. */
static void multiply_on_stack(const saber_product *product) {
    saber_mark_stack(product->mark, saber_m4_convolve_on_stack_frame);
    multiply_with(product, saber_m4_convolve_on_stack,
                  SABER_CHUNK_BYTES + SABER_LANE_BYTES - (size_t)product->width * SABER_LANE_BYTES);
}

static void finish(void *sum, void *scratch, saber_watermark *mark) {
    saber_coef *const coefs = sum;

    saber_mark_stack(mark, 0);
    (void)scratch;
    for (saber_coef *run = coefs; run != coefs + SABER_N; run += RUN) {
        SABER_UNROLL
        for (size_t i = 1; i < RUN; i += 2) {
            run[i] >>= FIELD_BITS - 16;
        }
    }
}

const saber_multiplier saber_m4_schoolbook = {
    .multiply = multiply, .finish = finish, SABER_SIZES_OF(saber_m4_schoolbook)};
const saber_multiplier saber_m4_schoolbook_on_stack = {
    .multiply = multiply_on_stack, .finish = finish, SABER_SIZES_OF(saber_m4_schoolbook_on_stack)};
#endif
