/* The ARM paper's two baselines. They exist to be measured against, and are not in the library. */
#include "bytes.h"
#include "mul/papers/toom_steps.h"

enum { TOOM_W = 2 * SABER_TOOM_N };

/* As saber_toom_add, but every point and every step is a pass of its own over memory. */
void bench_toom_horizontal(saber_coef *sum, saber_toom_scratch *scratch,
                           saber_karatsuba *karatsuba64, const saber_base *base,
                           saber_watermark *mark) {
    saber_coef *const operands[] = {scratch->a, scratch->s};
    uint32_t w[SABER_TOOM_POINTS];

    SABER_UNROLL
    for (size_t point = 0; point < SABER_TOOM_POINTS; point++) {
        for (size_t side = 0; side < 2; side++) {
            for (saber_coef *at = operands[side], *end = at + SABER_TOOM_N; at != end; at++) {
                const uint32_t parts[] = {at[0], at[64], at[128], at[192]};
                at[SABER_N] = (saber_coef)saber_toom_value(point, parts);
            }
        }
        karatsuba64(scratch->w[point], scratch->a + SABER_N, scratch->s + SABER_N, scratch->temp,
                    base, mark);
    }
    SABER_UNROLL
    for (size_t step = 0; step < SABER_TOOM_STEPS; step++) {
        const size_t target = saber_toom_steps[step].target;
        for (size_t i = 0; i < TOOM_W; i++) {
            saber_toom_load(w, scratch, i); /* the compiler keeps only what this step reads */
            saber_toom_step(step, w);
            scratch->w[target][i] = (saber_coef)w[target];
        }
    }
    for (size_t i = 0; i < TOOM_W; i++) {
        saber_toom_load(w, scratch, i);
        saber_toom_fold(sum, i, w);
    }
}

/* h = (f + e) g + the low half of h: Roche's in-place Karatsuba, one level to a call. */
static void roche(saber_coef *h, const saber_coef *f, const saber_coef *e, const saber_coef *g,
                  size_t n, saber_coef *temp, const saber_base *base, saber_watermark *mark) {
    const size_t k = n / 2;
    saber_coef *h0 = h, *h1 = h + k, *h2 = h + 2 * k, *h3 = h + 3 * k;

    if (n == SABER_BASE_N) {
        for (size_t i = 0; i < n; i++) {
            temp[i] = f[i] + e[i];
        }
        base->add(h, temp, g, mark);
        return;
    }
    for (size_t i = 0; i < k; i++) {
        h1[i] += h0[i];
        h3[i] = (saber_coef)(f[i] + e[i] + f[k + i] + e[k + i]);
    }
    roche(h1, g, g + k, h3, k, temp, base, mark);
    for (size_t i = 0; i < k; i++) {
        h3[i] = h1[i] + h2[i];
    }
    roche(h0, f, e, g, k, temp, base, mark);
    for (size_t i = 0; i < k; i++) {
        h2[i] -= h1[i];
        h1[i] = h3[i] - h0[i];
    }
    roche(h2, f + k, e + k, g + k, k, temp, base, mark);
    for (size_t i = 0; i < k; i++) {
        h1[i] -= h2[i];
        h2[i] -= h3[i];
    }
}

static const _Alignas(saber_lane) saber_coef zero[SABER_N];

void bench_karatsuba_rolled64(saber_coef *h, const saber_coef *f, const saber_coef *g,
                              saber_coef *temp, const saber_base *base, saber_watermark *mark) {
    saber_wipe_lanes(h, 64 * sizeof *h);
    roche(h, f, zero, g, 64, temp, base, mark);
}

void bench_karatsuba_rolled256(saber_coef *h, const saber_coef *f, const saber_coef *g,
                               saber_coef *temp, const saber_base *base, saber_watermark *mark) {
    saber_wipe_lanes(h, 256 * sizeof *h);
    roche(h, f, zero, g, 256, temp, base, mark);
}
