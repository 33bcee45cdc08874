/* The Saber+ paper's multiplier over the transforms in montgomery.S. Its prime is below 2^24, so
 * a prepared secret is kept in three bytes a value. */
#include "types.h"

#if defined(SABER_ARCH_ARMV7EM)
#include "mul/papers/montgomery.h"

#include "arch/armv7em/generated/frames.h"
#include "arch/armv7em/papers/generated/montgomery_roots.h"

typedef struct SABER_MAY_ALIAS {
    int16_t high[SABER_N];
    uint8_t low[SABER_N];
} short_residues;

static void shorten(short_residues *out, const saber_residue *poly, saber_watermark *mark) {
    const int32_t one = (int32_t)((INT64_C(1) << 32) % SABER_MONTGOMERY_M);

    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_N; i++) {
        const int32_t reduced = saber_montgomery_reduce(saber_long_product(poly[i], one));
        out->high[i] = (int16_t)(reduced >> 8);
        out->low[i] = (uint8_t)reduced;
    }
}

/* Two neighbouring blocks have as roots the twiddle that split them, and its negative. */
SABER_INLINE void multiply_blocks(saber_residue *a, const short_residues *secret,
                                  const int32_t *roots, size_t degree) {
    for (size_t at = 0, block = 0; at < SABER_N; at += degree, block++) {
        saber_residue b[8];
        SABER_UNROLL
        for (size_t i = 0; i < degree; i++) {
            b[i] = secret->high[at + i] * 256 + secret->low[at + i];
        }
        const int32_t root = roots[block / 2];
        saber_montgomery_multiply_block(a + at, b, degree, block % 2 ? -root : root);
    }
}

#define DEPTH(name, layers)                                                                      \
    void name##_forward(saber_residue *poly, saber_watermark *mark);                             \
    void name##_inverse(saber_residue *poly, saber_watermark *mark);                             \
    static void name##_blocks(saber_residue *a, const saber_residue *secret,                     \
                              saber_watermark *mark) {                                           \
        saber_mark_stack(mark, 0);                                                               \
        multiply_blocks(a, (const void *)secret, name##_roots, SABER_N >> (layers));             \
    }                                                                                            \
    static const saber_montgomery name##_steps = {name##_forward, name##_blocks, name##_inverse, \
                                                  SABER_ARMV7EM_MONTGOMERY_FRAME};               \
    static void name##_prepare(void *secret, const saber_nibbles *s, void *scratch,              \
                               saber_watermark *mark) {                                          \
        saber_montgomery_prepare(&name##_steps, scratch, s, mark);                               \
        shorten(secret, scratch, mark);                                                          \
    }                                                                                            \
    static void name##_multiply(const saber_product *product) {                                  \
        saber_montgomery_multiply(&name##_steps, product);                                       \
    }                                                                                            \
    const saber_multiplier name = {                                                              \
        .prepare = name##_prepare, .multiply = name##_multiply, SABER_SIZES_OF(name)}

DEPTH(saber_m4_ntt5, 5);
DEPTH(saber_m4_ntt6, 6);
DEPTH(saber_m4_ntt7, 7);
DEPTH(saber_m4_ntt8, 8);
#endif
