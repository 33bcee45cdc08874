/* The arithmetic of Toom-Cook-4 on one coefficient. With a constant index, each table folds away.
 */
#ifndef SABER_TOOM_STEPS_H
#define SABER_TOOM_STEPS_H

#include "mul/papers/generated/toom_constants.h"
#include "mul/papers/toom.h"

SABER_INLINE uint32_t saber_toom_combine(const int8_t *weights, const uint32_t *values,
                                         size_t count) {
    uint32_t total = 0;
    SABER_UNROLL
    for (size_t i = 0; i < count; i++) {
        total += (uint32_t)weights[i] * values[i];
    }
    return total;
}

SABER_INLINE uint32_t saber_toom_value(size_t point, const uint32_t parts[SABER_TOOM_PARTS]) {
    return saber_toom_combine(saber_toom_points[point], parts, SABER_TOOM_PARTS);
}

SABER_INLINE void saber_toom_load(uint32_t w[SABER_TOOM_POINTS], const saber_toom_scratch *scratch,
                                  size_t i) {
    SABER_UNROLL
    for (size_t point = 0; point < SABER_TOOM_POINTS; point++) {
        w[point] = scratch->w[point][i];
    }
}

/* Each shift loses as many of the 16 bits that were right; tools/gen/papers/toom.py shows that 13
 * last. */
SABER_INLINE void saber_toom_step(size_t index, uint32_t w[SABER_TOOM_POINTS]) {
    const saber_toom_step_constants *step = &saber_toom_steps[index];
    w[step->target] =
        saber_toom_combine(step->weights, w, SABER_TOOM_POINTS) * step->inverse >> step->shift;
}

/* After the last step w[j] belongs at x^(64 j + i), where i < 128 and x^256 = -1. */
SABER_INLINE void saber_toom_fold(saber_coef *sum, size_t i, const uint32_t w[SABER_TOOM_POINTS]) {
    SABER_UNROLL
    for (size_t j = 0; j < 3; j++) {
        sum[j * SABER_TOOM_N + i] += (saber_coef)(w[j] - w[j + 4]);
    }
    if (i < SABER_TOOM_N) {
        sum[SABER_N - SABER_TOOM_N + i] += (saber_coef)w[3];
    } else {
        sum[i - SABER_TOOM_N] -= (saber_coef)w[3];
    }
}

#endif
