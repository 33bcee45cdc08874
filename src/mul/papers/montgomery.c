#include "mul/papers/montgomery.h"

#include "bytes.h"
#include "source.h"

#if !defined(SABER_ARCH_NOMUL)
#define M SABER_MONTGOMERY_M

void saber_montgomery_prepare(const saber_montgomery *ntt, void *secret, const saber_nibbles *s,
                              saber_watermark *mark) {
    saber_residue *poly = secret;

    saber_mark_stack(mark, ntt->assembly_frame);
    for (size_t at = 0; at < SABER_N; at += 8) {
        const saber_nibbles word = *s++;
        SABER_UNROLL
        for (size_t i = 0; i < 8; i++) {
            poly[at + i] = saber_nibble(&word, i);
        }
    }
    ntt->forward(poly, mark);
}

/* A product reaches within 1,024 of M / 2, so this must be exact. */
SABER_INLINE int32_t centre(int32_t x) {
    const uint32_t below = saber_barrier((uint32_t)((x + M / 2) >> 31));
    const uint32_t above = saber_barrier((uint32_t)((M / 2 - x) >> 31));
    return x + (int32_t)(below & M) - (int32_t)(above & M);
}

void saber_montgomery_multiply(const saber_montgomery *ntt, const saber_product *product) {
    saber_residue *a = product->scratch;
    saber_coef *sum = product->sum;

    saber_mark_stack(product->mark, ntt->assembly_frame);
    /* Each chunk is unpacked into the upper half of its place, and widened downwards. */
    for (saber_residue *chunk = a; chunk != a + SABER_N; chunk += SABER_CHUNK) {
        saber_coef *narrow = (void *)(chunk + SABER_CHUNK / 2);
        saber_read_chunk(product, narrow, chunk);
        for (size_t i = 0; i < SABER_CHUNK; i++) {
            chunk[i] = (int16_t)narrow[i];
        }
    }
    ntt->forward(a, product->mark);
    ntt->multiply_blocks(a, product->secret, product->mark);
    ntt->inverse(a, product->mark);
    saber_assert_residues(a, SABER_N, -M, M);
    if (product->first) {
        saber_wipe_lanes(sum, SABER_COEFS_BYTES);
    }
    for (size_t i = 0; i < SABER_N; i++) {
        sum[i] = (saber_coef)(sum[i] + centre(a[i]));
    }
}

/* Two neighbouring blocks have as roots the twiddle that split them, and its negative. In the table
 * these are the leaves of each tree of the second pass. */
SABER_INLINE void multiply_blocks(saber_residue *a, const saber_residue *b, const int32_t *table,
                                  unsigned first_pass, unsigned second_pass) {
    const size_t degree = (size_t)SABER_N >> (first_pass + second_pass);
    const size_t blocks_in_tree = (size_t)1 << second_pass, leaves = blocks_in_tree / 2;
    const int32_t *tree = table + ((size_t)1 << first_pass) - 1;

    for (const saber_residue *end = a + SABER_N; a != end; tree += blocks_in_tree - 1) {
        for (size_t block = 0; block < blocks_in_tree; block++, a += degree, b += degree) {
            const int32_t twiddle = tree[leaves - 1 + block / 2];
            saber_montgomery_multiply_block(a, b, degree, block % 2 ? -twiddle : twiddle);
        }
    }
}

#define DEPTH(layers)                                                                             \
    void saber_ntt##layers##_multiply_blocks(saber_residue *a, const saber_residue *b,            \
                                             saber_watermark *mark) {                             \
        saber_mark_stack(mark, 0);                                                                \
        multiply_blocks(a, b, saber_ntt##layers##_twiddles, SABER_NTT##layers##_PASSES);          \
    }                                                                                             \
    SABER_MONTGOMERY_MULTIPLIER(saber_mul_ntt##layers, saber_ntt##layers##_forward,               \
                                saber_ntt##layers##_multiply_blocks, saber_ntt##layers##_inverse, \
                                0)

DEPTH(5);
DEPTH(6);
DEPTH(7);
DEPTH(8);
#endif
