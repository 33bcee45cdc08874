#include "mul/papers/karatsuba.h"

#include "bytes.h"

#if !defined(SABER_ARCH_NOMUL)
/* Two rows at a time, which halves the traffic to h. */
static void accumulate(saber_coef *restrict h, const saber_coef *restrict f,
                       const saber_coef *restrict g, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (const saber_coef *end = f + SABER_BASE_N; f != end; f += 2, h += 2) {
        const uint32_t even = f[0], odd = f[1];
        uint32_t carried = 0;
        SABER_UNROLL
        for (size_t i = 0; i < SABER_BASE_N; i++) {
            h[i] = (saber_coef)(h[i] + carried + even * g[i]);
            carried = odd * g[i];
        }
        h[SABER_BASE_N] = (saber_coef)carried;
        h[SABER_BASE_N + 1] = 0;
    }
}

static void overwrite(saber_coef *h, const saber_coef *f, const saber_coef *g,
                      saber_watermark *mark) {
    saber_wipe_lanes(h, SABER_BASE_N * sizeof *h);
    accumulate(h, f, g, mark);
}

const saber_base saber_base_portable = {overwrite, accumulate, 0};

/* A product by the next level, or by the base if that is null. */
SABER_INLINE void part(saber_coef *h, const saber_coef *f, const saber_coef *g, saber_coef *temp,
                       const saber_base *base, saber_karatsuba *level, bool add,
                       saber_watermark *mark) {
    if (level) {
        level(h, f, g, temp, base, mark);
    } else {
        (add ? base->add : base->set)(h, f, g, mark);
    }
}

/* One level, on halves of k coefficients. It keeps 4 k of temp for itself. */
SABER_INLINE void classical(saber_coef *restrict h, const saber_coef *restrict f,
                            const saber_coef *restrict g, saber_coef *restrict temp,
                            const saber_base *base, size_t k, saber_karatsuba *next,
                            saber_watermark *mark) {
    saber_coef *f_sum = temp, *g_sum = temp + k, *middle = temp + 2 * k, *rest = temp + 4 * k;

    if (!next) {
        saber_mark_stack(mark, base->assembly_frame);
    }
    for (size_t i = 0; i < k; i++) {
        f_sum[i] = f[i] + f[k + i];
        g_sum[i] = g[i] + g[k + i];
    }
    part(middle, f_sum, g_sum, rest, base, next, false, mark);
    part(h, f, g, rest, base, next, false, mark);
    part(h + 2 * k, f + k, g + k, rest, base, next, false, mark);
    for (size_t i = 0; i < k; i++) {
        const int shared = h[k + i] - h[2 * k + i];
        h[k + i] = (saber_coef)(middle[i] + shared - h[i]);
        h[2 * k + i] = (saber_coef)(middle[k + i] - shared - h[3 * k + i]);
    }
}

static void classical32(saber_coef *h, const saber_coef *f, const saber_coef *g, saber_coef *temp,
                        const saber_base *base, saber_watermark *mark) {
    classical(h, f, g, temp, base, 16, NULL, mark);
}

void saber_karatsuba_classical64(saber_coef *h, const saber_coef *f, const saber_coef *g,
                                 saber_coef *temp, const saber_base *base, saber_watermark *mark) {
    classical(h, f, g, temp, base, 32, classical32, mark);
}

/* h = f g + the low half of h, by two levels of Roche's in-place Karatsuba on quarters of q
 * coefficients. It keeps q of temp for itself. One level, on the quarters of h, is:
 *
 *     h1 += h0;                    (h1, h2) = h1 + (f0 + f1) (g0 + g1), with f0 + f1 in h3
 *     h3 = h1 + h2;                (h0, h1) = h0 + f0 g0
 *     h2 -= h1; h1 = h3 - h0;      (h2, h3) = h2 + f1 g1
 *     h1 -= h2; h2 -= h3
 *
 * Here each line of the outer level is merged with the ends of the inner levels beside it, so one
 * pass over memory lies between any two of the nine products. */
SABER_INLINE void inplace(saber_coef *restrict h, const saber_coef *restrict f,
                          const saber_coef *restrict g, saber_coef *restrict temp,
                          const saber_base *base, size_t q, saber_karatsuba *next,
                          saber_watermark *mark) {
    const saber_coef *f0 = f, *f1 = f + q, *f2 = f + 2 * q, *f3 = f + 3 * q;
    const saber_coef *g0 = g, *g1 = g + q, *g2 = g + 2 * q, *g3 = g + 3 * q;
    saber_coef *h0 = h, *h1 = h + q, *h2 = h + 2 * q, *h3 = h + 3 * q;
    saber_coef *h4 = h + 4 * q, *h5 = h + 5 * q, *h6 = h + 6 * q, *h7 = h + 7 * q;
    saber_coef *rest = temp + q;

    if (!next) {
        saber_mark_stack(mark, base->assembly_frame);
    }
    /* The sums of the halves, into h2 to h5. */
    for (size_t i = 0; i < q; i++) {
        h2[i] += h0[i];
        h3[i] += (saber_coef)(h1[i] + h2[i]);
        h6[i] = f0[i] + f2[i];
        h7[i] = f1[i] + f3[i];
        h5[i] = h6[i] + h7[i];
        temp[i] = (saber_coef)(g0[i] + g1[i] + g2[i] + g3[i]);
    }
    part(h3, h5, temp, rest, base, next, true, mark);
    for (size_t i = 0; i < q; i++) {
        h5[i] = h3[i] + h4[i];
        temp[i] = g0[i] + g2[i];
    }
    part(h2, h6, temp, rest, base, next, true, mark);
    for (size_t i = 0; i < q; i++) {
        h4[i] -= h3[i];
        h3[i] = h5[i] - h2[i];
        temp[i] = g1[i] + g3[i];
    }
    part(h4, h7, temp, rest, base, next, true, mark);

    /* The low halves, into h0 to h3. */
    for (size_t i = 0; i < q; i++) {
        h7[i] = (saber_coef)(h3[i] - h4[i] + h5[i]);
        h4[i] -= h5[i];
        h6[i] = h2[i] + h4[i];
        h1[i] += h0[i];
        h3[i] = f0[i] + f1[i];
        temp[i] = g0[i] + g1[i];
    }
    part(h1, h3, temp, rest, base, next, true, mark);
    for (size_t i = 0; i < q; i++) {
        h3[i] = h1[i] + h2[i];
    }
    part(h0, f0, g0, rest, base, next, true, mark);
    for (size_t i = 0; i < q; i++) {
        h2[i] -= h1[i];
        h1[i] = h3[i] - h0[i];
    }
    part(h2, f1, g1, rest, base, next, true, mark);

    /* The high halves, into h4 to h7. */
    for (size_t i = 0; i < q; i++) {
        h1[i] -= h2[i];
        h4[i] -= (saber_coef)(h2[i] - h3[i]);
        h5[i] += (saber_coef)(h4[i] - h3[i]);
        h2[i] = h6[i] - h0[i];
        h3[i] = h7[i] - h1[i];
        h7[i] = f2[i] + f3[i];
        temp[i] = g2[i] + g3[i];
    }
    part(h5, h7, temp, rest, base, next, true, mark);
    for (size_t i = 0; i < q; i++) {
        h7[i] = h5[i] + h6[i];
    }
    part(h4, f2, g2, rest, base, next, true, mark);
    for (size_t i = 0; i < q; i++) {
        h6[i] -= h5[i];
        h5[i] = h7[i] - h4[i];
    }
    part(h6, f3, g3, rest, base, next, true, mark);

    for (size_t i = 0; i < q; i++) {
        h5[i] -= h6[i];
        h6[i] -= h7[i];
        h2[i] -= h4[i];
        h3[i] -= h5[i];
        h4[i] -= h6[i];
        h5[i] -= h7[i];
    }
}

static void add64(saber_coef *h, const saber_coef *f, const saber_coef *g, saber_coef *temp,
                  const saber_base *base, saber_watermark *mark) {
    inplace(h, f, g, temp, base, 16, NULL, mark);
}

void saber_karatsuba_inplace64(saber_coef *h, const saber_coef *f, const saber_coef *g,
                               saber_coef *temp, const saber_base *base, saber_watermark *mark) {
    saber_wipe_lanes(h, 64 * sizeof *h);
    add64(h, f, g, temp, base, mark);
}

void saber_karatsuba_inplace256(saber_coef *h, const saber_coef *f, const saber_coef *g,
                                saber_coef *temp, const saber_base *base, saber_watermark *mark) {
    saber_wipe_lanes(h, 256 * sizeof *h);
    inplace(h, f, g, temp, base, 64, add64, mark);
}
#endif
