/* The least memory: a streams through a chunk at a time, and s stays in nibbles. */
#include "bytes.h"
#include "mul/multipliers.h"
#include "source.h"

static void add_multiple(saber_coef *restrict sum, const saber_coef *restrict a, size_t count,
                         uint32_t factor) {
    for (size_t i = 0; i < count; i++) {
        sum[i] = (saber_coef)(sum[i] + a[i] * factor);
    }
}

static void multiply(const saber_product *product) {
    saber_coef *sum = product->sum, *a = product->scratch;

    if (product->first) {
        saber_wipe_lanes(sum, SABER_COEFS_BYTES);
    }
    for (size_t offset = 0; offset < SABER_N; offset += SABER_CHUNK) {
        saber_read_chunk(product, a, a + SABER_CHUNK);
        for (size_t j = 0; j < SABER_N; j++) {
            /* x^256 = -1: terms that wrap change their sign. */
            const size_t start = (offset + j) % SABER_N;
            const size_t before_wrap =
                SABER_N - start < SABER_CHUNK ? SABER_N - start : SABER_CHUNK;
            const uint32_t s = (uint32_t)saber_nibble(product->secret, j);
            const uint32_t factor = offset + j < SABER_N ? s : 0U - s;
            add_multiple(sum + start, a, before_wrap, factor);
            add_multiple(sum, a + before_wrap, SABER_CHUNK - before_wrap, 0U - factor);
        }
    }
}

const saber_multiplier saber_mul_schoolbook = {
    .multiply = multiply,
    .sum_bytes = SABER_COEFS_BYTES,
    .scratch_bytes = SABER_CHUNK_BYTES + SABER_Q_BITS * SABER_LANE_BYTES,
};
