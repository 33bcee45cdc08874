/* src/mul/barrett.c, with contracts where plain intervals are too coarse. The cases here check each
 * against its function; all other cases take the contract for the function. */
#include "mul/barrett.h"

#include "unknown.h"

/* clang-format off */
/*@ requires 0 <= twiddle[0] * SABER_BARRETT_Q - ((int32_t)(twiddle[1] * SABER_BARRETT_Q) << 32)
                < SABER_BARRETT_Q;
    assigns \result \from x;
    ensures near_its_residue:
        -\max(x, 0) / 128 <= \result <= SABER_BARRETT_Q - \min(x, 0) / 128; */
static inline int32_t times(int32_t x, const int32_t twiddle[2]);

/*@ assigns \result \from x;
    ensures -(1 << 20) <= \result <= (1 << 25) + (1 << 20); */
static inline int32_t shrink(int32_t x);

#if defined(VALID_SECRET)
/*@ ensures valid_secret: -5 <= \result <= 5; */
static inline int32_t nibble_of_chunk(const saber_nibbles *s, size_t chunk, size_t j);
#endif

#define POLY ((int32_t *)product->scratch)
#define PACKED(k) (POLY + k * 64 + (0 .. 2 * product->width - 1))
/*@ requires product->width == 10 || product->width == 13;
    requires \valid(POLY + (0 .. 255));
    requires \initialized(PACKED(0)) && \initialized(PACKED(1));
    requires \initialized(PACKED(2)) && \initialized(PACKED(3));
    assigns POLY[0 .. 255] \from \nothing;
    ensures \initialized(POLY + (0 .. 255));
    ensures \subset(POLY[0 .. 255], (-1800000000 .. 1800000000)); */
static void spread_public(const saber_product *product);

/*@ requires \valid(out + (0 .. 63));
    assigns out[0 .. 63] \from low, high;
    ensures \initialized(out + (0 .. 63));
    ensures \subset(out[0 .. 63], (low .. high)); */
void writes_between(int16_t *out, int low, int high);
/* clang-format on */

#include "mul/barrett.c"

void check_reductions(void) {
    for (int32_t top = -64; top < 64; top++) {
        (void)shrink(top * (1 << 25) + any(0, (1 << 25) - 1));
    }
    for (size_t i = 0; i < sizeof saber_barrett_twiddles / sizeof(int32_t); i += 2) {
        (void)times(any(INT32_MIN, INT32_MAX), saber_barrett_twiddles + i);
    }
    (void)times(any(INT32_MIN, INT32_MAX), imaginary);
    (void)times(any(INT32_MIN, INT32_MAX), sine);
}

/* Chunks 1 and 3 are both added and subtracted, so their range is cut into cells. No cell spans
 * zero, where a saber_coef wraps. The turns of the loop share nothing, and chunk 0 is shrunk before
 * it meets the others, so these need not be tried in every combination. */
static const int cuts[] = {-4096, -2150, 0, 2150, 4096};
static int low[SABER_CHUNKS], high[SABER_CHUNKS];
static size_t next_chunk;

static void choose_cells(size_t chunk, size_t first, size_t count) {
    low[chunk] = cuts[first];
    high[chunk] = cuts[first + count] - 1;
}

static void unpack_in_cells(saber_coef *out, const uint8_t *in, unsigned width,
                            saber_watermark *mark) {
    reads(in, (size_t)width * SABER_LANE_BYTES);
    writes_between((int16_t *)out, low[next_chunk], high[next_chunk]);
    next_chunk++;
}

static void spread(uint8_t width) {
    saber_residue poly[SABER_N];
    saber_watermark mark;

    for (size_t at = 0; at < SABER_N; at += SABER_CHUNK) {
        writes(poly + at, (size_t)width * SABER_LANE_BYTES);
    }
    next_chunk = 0;
    spread_public(&(saber_product){
        .scratch = poly, .unpack = unpack_in_cells, .mark = &mark, .width = width});
}

void check_first_pass(void) {
    for (size_t i = 0; i < 32; i++) {
        choose_cells(0, i / 16 * 2, 2);
        choose_cells(1, i % 4, 1);
        choose_cells(2, i / 16 * 2, 2);
        choose_cells(3, i / 4 % 4, 1);
        spread(i % 2 ? SABER_P_BITS : SABER_Q_BITS); /* which is only handed on */
    }
}
