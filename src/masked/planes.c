#include "masked/planes.h"

SABER_NOINLINE void saber_to_planes(saber_word *planes, size_t stride,
                                    const saber_coef in[SABER_GROUP], saber_watermark *mark) {
    uint32_t halfway[SABER_PLANES], x[4];

    saber_mark_stack(mark, 0);
    SABER_UNROLL
    for (size_t at = 0; at < SABER_PLANES; at += 4) {
        SABER_UNROLL
        for (size_t i = 0; i < 4; i++) {
            x[i] = in[at + i] | (uint32_t)in[at + i + SABER_PLANES] << 16;
        }
        saber_transpose_four(x, 1);
        SABER_UNROLL
        for (size_t i = 0; i < 4; i++) {
            halfway[at + i] = x[i];
        }
    }
    SABER_UNROLL
    for (size_t at = 0; at < 4; at++, planes += stride) {
        SABER_UNROLL
        for (size_t i = 0; i < 4; i++) {
            x[i] = halfway[at + 4 * i];
        }
        saber_transpose_four(x, 4);
        SABER_UNROLL
        for (size_t i = 0; i < 4; i++) {
            planes[saber_times(4 * i, stride)] = x[i];
        }
    }
}
