/* Shares on a core with no multiplier: a schoolbook modulo 2^16, which is slow. Each coefficient of
 * a share gets a table of its multiples, which the two digits of each public coefficient index. */
#include "bytes.h"
#include "share_kernels.h"

#if defined(SABER_ARCH_NOMUL)
enum { LOW_BITS = 7, LOWS = 1 << LOW_BITS, HIGHS = 1 << (SABER_Q_BITS - LOW_BITS) };

static void prepare(saber_residue *share, void *scratch, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    (void)scratch;
    for (size_t j = 0; j < SABER_N; j++) {
        share[j] = (saber_coef)((uint32_t)share[j] << SABER_NOISE_BITS);
    }
}

static void read_public(const saber_product *product) {
    saber_coef *const a = product->scratch;

    for (size_t at = 0; at < SABER_N; at += SABER_CHUNK) {
        saber_read_chunk(product, a + at, a + SABER_N);
    }
}

SABER_INLINE void fill_multiples(saber_coef *table, size_t count, uint32_t step) {
    for (uint32_t multiple = 0; count--; multiple = saber_barrier(multiple + step)) {
        *table++ = (saber_coef)multiple;
    }
}

static void multiply(const saber_product *product) {
    const saber_residue *const share = product->secret;
    saber_coef *const sum = product->sum, *const a = product->scratch;
    saber_coef *const low = a + SABER_N, *const high = low + LOWS;

    saber_mark_stack(product->mark, 0);
    for (size_t i = 0; i < SABER_N && product->first; i++) {
        ((volatile saber_coef *)sum)[i] = 0;
    }
    for (size_t j = 0; j < SABER_N; j++) {
        fill_multiples(low, LOWS, (uint32_t)share[j]);
        fill_multiples(high, HIGHS, (uint32_t)share[j] << LOW_BITS);
        for (size_t i = 0; i < SABER_N; i++) {
            const int32_t term = low[a[i] & (LOWS - 1)] + high[a[i] >> LOW_BITS & (HIGHS - 1)];
            saber_coef *const out = sum + ((i + j) & (SABER_N - 1));
            *out = (saber_coef)(i + j < SABER_N ? *out + term : *out - term);
        }
    }
}

static void finish(void *sum, void *scratch, saber_watermark *mark) {
    (void)sum, (void)scratch, (void)mark;
}

const saber_share_multiplier saber_table_shares = {prepare, read_public, multiply, finish};
#endif
