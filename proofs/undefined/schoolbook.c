/* src/mul/schoolbook.c, with contracts for its two inner steps, which would else be analysed many
 * times. The cases here check each against its function; others take it for the function. */
#include "mul/schoolbook.h"

#include "unknown.h"

/*@ requires \valid(out + (0 .. 7));
    requires \valid_read(points + (0 .. 26)) && \initialized(points + (0 .. 26));
    requires \valid_read(v + (0 .. 7)) && \initialized(v + (0 .. 7));
    assigns out[0 .. 7] \from \nothing;
    ensures \initialized(out + (0 .. 7)); */
static inline void apply8(uint32_t *out, const saber_word *points, const uint32_t *v,
                          uint32_t bias);

/*@ requires (gap == 1 || gap == 2) && first % 2 == 1 && gap <= first < 32;
    requires \valid(sum + (0 .. 127)) && \initialized(sum + (0 .. 127));
    requires \valid_read(s + (0 .. 31)) && \initialized(s + (0 .. 31));
    requires \valid_read(window + (0 .. 31)) && \initialized(window + (0 .. 31));
    assigns sum[0 .. 127], *mark \from \nothing;
    ensures \initialized(sum + (0 .. 127)); */
static void sweep_portable(saber_word *sum, const saber_nibbles *s, size_t first,
                           const saber_centred *window, size_t gap, saber_watermark *mark);

#include "mul/schoolbook.c"

void check_block_product(void) {
    uint32_t out[BLOCK];

    apply8(out, unknown(POINTS * sizeof(saber_word)), unknown(sizeof out),
           (uint32_t)any(INT32_MIN, INT32_MAX));
}

void check_sweeps(void) {
    void *const sum = unknown(SABER_COEFS_BYTES), *const s = unknown(SABER_NIBBLES_BYTES);
    const saber_centred *const window = unknown(sizeof(saber_centred) * 2 * STEP);
    saber_watermark mark;

    for (size_t gap = 1; gap <= 2; gap++) {
        for (size_t first = 2 * gap - 1; first < BLOCKS; first += 2) {
            sweep_portable(sum, s, first, window, gap, &mark);
        }
    }
}
