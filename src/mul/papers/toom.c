#include "mul/papers/toom.h"

#include "bytes.h"
#include "mul/papers/toom_steps.h"
#include "source.h"

#if !defined(SABER_ARCH_NOMUL)
/* Both passes are vertical: one coefficient of every part goes through all steps in registers. */
static void evaluate(saber_coef *poly, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (const saber_coef *end = poly + SABER_TOOM_N; poly != end; poly++) {
        uint32_t parts[SABER_TOOM_PARTS];
        SABER_UNROLL
        for (size_t i = 0; i < SABER_TOOM_PARTS; i++) {
            parts[i] = poly[i * SABER_TOOM_N];
        }
        SABER_UNROLL
        for (size_t point = 0; point < SABER_TOOM_POINTS; point++) {
            poly[point * SABER_TOOM_N] = (saber_coef)saber_toom_value(point, parts);
        }
    }
}

static void interpolate(saber_coef *sum, const saber_toom_scratch *scratch, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < 2 * (size_t)SABER_TOOM_N; i++) {
        uint32_t w[SABER_TOOM_POINTS];
        saber_toom_load(w, scratch, i);
        SABER_UNROLL
        for (size_t step = 0; step < SABER_TOOM_STEPS; step++) {
            saber_toom_step(step, w);
        }
        saber_toom_fold(sum, i, w);
    }
}

void saber_toom_add(saber_coef *sum, saber_toom_scratch *scratch, saber_karatsuba *karatsuba64,
                    const saber_base *base, saber_watermark *mark) {
    evaluate(scratch->a, mark);
    evaluate(scratch->s, mark);
    for (size_t point = 0; point < SABER_TOOM_POINTS; point++) {
        karatsuba64(scratch->w[point], scratch->a + point * SABER_TOOM_N,
                    scratch->s + point * SABER_TOOM_N, scratch->temp, base, mark);
    }
    interpolate(sum, scratch, mark);
}

void saber_karatsuba_add(saber_coef *sum, saber_karatsuba_scratch *scratch,
                         saber_karatsuba *karatsuba256, const saber_base *base,
                         saber_watermark *mark) {
    karatsuba256(scratch->h, scratch->a, scratch->s, scratch->temp, base, mark);
    for (size_t i = 0; i < SABER_N; i++) {
        sum[i] += (saber_coef)(scratch->h[i] - scratch->h[SABER_N + i]);
    }
}

static void begin(const saber_product *product, saber_coef *a, saber_coef *s) {
    const saber_nibbles *nibbles = product->secret;

    if (product->first) {
        saber_wipe_lanes(product->sum, SABER_COEFS_BYTES);
    }
    for (size_t i = 0; i < SABER_N; i += SABER_CHUNK) {
        saber_read_chunk(product, a + i, s);
    }
    for (const saber_coef *end = s + SABER_N; s != end; s += 8) {
        const saber_nibbles word = *nibbles++;
        SABER_UNROLL
        for (size_t i = 0; i < 8; i++) {
            s[i] = (saber_coef)saber_nibble(&word, i);
        }
    }
}

void saber_toom_multiply(const saber_product *product, saber_karatsuba *karatsuba64,
                         const saber_base *base) {
    saber_toom_scratch *scratch = product->scratch;
    begin(product, scratch->a, scratch->s);
    saber_toom_add(product->sum, scratch, karatsuba64, base, product->mark);
}

void saber_karatsuba_multiply(const saber_product *product, saber_karatsuba *karatsuba256,
                              const saber_base *base) {
    saber_karatsuba_scratch *scratch = product->scratch;
    begin(product, scratch->a, scratch->s);
    saber_karatsuba_add(product->sum, scratch, karatsuba256, base, product->mark);
}

SABER_TOOM_MULTIPLIERS(saber_mul, saber_base_portable);
#endif
