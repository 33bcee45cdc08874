/* A complete NTT modulo 6400^2 + 1, on four 32-bit lanes of NEON.
 *
 * A pass takes sixteen vectors through four layers in registers, four times over. In the outer
 * pass a vector's lanes are neighbouring coefficients; in the inner pass they lie sixteen apart.
 * So no butterfly crosses lanes, and the loads between the passes transpose.
 * tools/gen/aarch64/ntt.py derives the tables and the bounds. */
#include "types.h"

#if defined(SABER_ARCH_AARCH64)
#include "arch/aarch64/fields.h"
#include "arch/aarch64/generated/ntt_tables.h"
#include "source.h"

/* The values are signed, but their products wrap. */
typedef uint32x4_t neon_values;

enum { NEON_HELD = 16, NEON_QUARTERS = 4, NEON_QUARTER = SABER_N / NEON_QUARTERS };

SABER_INLINE neon_values neon_all(int32_t value) {
    return (neon_values)vdupq_n_s32(value);
}

SABER_INLINE neon_values neon_load(const int32_t *in) {
    return (neon_values)vld1q_s32(in);
}

/* round(a b / 2^31) */
SABER_INLINE neon_values neon_high(neon_values a, neon_values b) {
    return (neon_values)vqrdmulhq_s32((int32x4_t)a, (int32x4_t)b);
}

/* Barrett's reduction of `product` = x w, where quotient is about 2^31 w / q. */
SABER_INLINE neon_values neon_reduce(neon_values product, neon_values x, neon_values quotient) {
    return vmlsq_u32(product, neon_high(x, quotient), neon_all(NEON_Q));
}

/* Else a compiler would build each twiddle from immediates, or hoist them all and spill. */
SABER_INLINE const neon_twiddle *neon_hide(const neon_twiddle *tree) {
    __asm__ volatile("" : "+r"(tree));
    return tree;
}

/* Butterfly i of a layer pairs this vector with the one `half` further. */
SABER_INLINE size_t neon_low_of(size_t i, size_t half) {
    return i + (i & (0 - half));
}

/* Multiplies the high vectors of four butterflies by their twiddles. It goes step by step, so that
 * a core that runs in order need not wait for a product. */
SABER_INLINE void neon_twist(neon_values v[NEON_HELD], const neon_twiddle *tree, size_t half,
                             size_t first) {
    neon_values multiples[4];

    SABER_UNROLL
    for (size_t i = first; i < first + 4; i++) {
        const neon_twiddle *const twiddle = tree + ((8 + i) >> __builtin_ctzl(half)) - 1;
        neon_values *const high = v + neon_low_of(i, half) + half;
        multiples[i - first] = neon_high(*high, neon_load(twiddle->quotient));
        *high *= neon_load(twiddle->w);
    }
    SABER_UNROLL
    for (size_t i = first; i < first + 4; i++) {
        neon_values *const high = v + neon_low_of(i, half) + half;
        *high = vmlsq_u32(*high, multiples[i - first], neon_all(NEON_Q));
    }
}

SABER_INLINE void neon_add_and_subtract(neon_values v[NEON_HELD], size_t half) {
    SABER_UNROLL
    for (size_t i = 0; i < 8; i++) {
        neon_values *const low = v + neon_low_of(i, half), difference = *low - low[half];
        *low += low[half];
        low[half] = difference;
    }
}

/* The very first twiddle is 6400, whose products with fields are small already. */
SABER_INLINE void neon_split(neon_values v[NEON_HELD], const neon_twiddle *tree, bool of_fields) {
    tree = neon_hide(tree);
    SABER_UNROLL
    for (size_t layer = 0; layer < 4; layer++) {
        const size_t half = (size_t)8 >> layer;
        if (of_fields && layer == 0) {
            SABER_UNROLL
            for (size_t i = half; i < NEON_HELD; i++) {
                v[i] *= neon_load(tree->w);
            }
        } else {
            neon_twist(v, tree, half, 0);
            neon_twist(v, tree, half, 4);
        }
        neon_add_and_subtract(v, half);
    }
}

/* The inverse, times 16. Every result is reduced. */
SABER_INLINE void neon_join(neon_values v[NEON_HELD], const neon_twiddle *tree) {
    tree = neon_hide(tree);
    SABER_UNROLL
    for (size_t layer = 0; layer < 4; layer++) {
        const size_t half = (size_t)1 << layer;
        neon_add_and_subtract(v, half);
        neon_twist(v, tree, half, 0);
        neon_twist(v, tree, half, 4);
    }
    SABER_UNROLL
    for (size_t i = 0; i < 8; i++) {
        v[i] = neon_reduce(v[i], v[i], neon_all(NEON_ONE_QUOTIENT));
    }
}

SABER_INLINE void neon_store_all(saber_word *out, const neon_values v[NEON_HELD]) {
    SABER_UNROLL
    for (size_t i = 0; i < NEON_HELD; i++) {
        vst1q_u32(out + 4 * i, v[i]);
    }
}

/* vld4q_u32 into four named registers. With the intrinsic, gcc copies every result, and clang
 * without optimisation calls memcpy. */
#define NEON_LOAD_FOUR(v, in, r0, r1, r2, r3)                                            \
    do {                                                                                 \
        register neon_values a __asm__(r0), b __asm__(r1), c __asm__(r2), d __asm__(r3); \
        __asm__("ld4 {%0.4s, %1.4s, %2.4s, %3.4s}, %4"                                   \
                : "=w"(a), "=w"(b), "=w"(c), "=w"(d)                                     \
                : "Q"(*(const uint8_t(*)[4 * sizeof a])(in)));                           \
        (v)[0] = a, (v)[1] = b, (v)[2] = c, (v)[3] = d;                                  \
    } while (0)

/* One quarter for a pass, from all four that the other pass has stored. */
SABER_INLINE void neon_load_transposed(neon_values v[NEON_HELD], const saber_word *in,
                                       size_t quarter) {
    const saber_word(*const from)[NEON_QUARTER] = (const void *)(in + NEON_HELD * quarter);

    NEON_LOAD_FOUR(v, from[0], "v16", "v17", "v18", "v19");
    NEON_LOAD_FOUR(v + 4, from[1], "v20", "v21", "v22", "v23");
    NEON_LOAD_FOUR(v + 8, from[2], "v24", "v25", "v26", "v27");
    NEON_LOAD_FOUR(v + 12, from[3], "v28", "v29", "v30", "v31");
}

/* From signed fields: those of a public polynomial, or the nibbles of a secret. */
SABER_INLINE void neon_outer_pass(saber_word *out, const uint8_t *in, unsigned width) {
    for (unsigned quarter = 0; quarter < NEON_QUARTERS; quarter++, out += NEON_QUARTER) {
        const neon_quarter place = neon_find_quarter(width, quarter);
        neon_values v[NEON_HELD];
        SABER_UNROLL
        for (size_t i = 0; i < NEON_HELD; i++) {
            const uint32x4_t fields = neon_load_quarter(in + 2 * i * width, &place);
            v[i] = (neon_values)((int32x4_t)fields >> (32 - (int)width));
        }
        neon_split(v, neon_forward[0], true);
        neon_store_all(out, v);
    }
}

/* A prepared secret holds only the quotient of each s / 256. It wraps, which reduces s mod 2 q. */
static void neon_prepare(void *secret, const saber_nibbles *s, void *scratch,
                         saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    neon_outer_pass(scratch, (const uint8_t *)s, 4);
    for (size_t quarter = 0; quarter < NEON_QUARTERS; quarter++) {
        neon_values v[NEON_HELD];
        neon_load_transposed(v, scratch, quarter);
        neon_split(v, neon_forward[1 + quarter], false);
        SABER_UNROLL
        for (size_t i = 0; i < NEON_HELD; i++) {
            const neon_values rest = neon_high(v[i], neon_all(NEON_SCALE_REST));
            v[i] = vmlaq_u32(rest, v[i], neon_all(NEON_SCALE_WHOLE));
        }
        neon_store_all((saber_word *)secret + NEON_QUARTER * quarter, v);
    }
}

/* Four at a time, as in neon_twist. A secret's quotient gives back the secret exactly. */
SABER_INLINE void neon_add_products(saber_word *sum, const saber_word *secret,
                                    const neon_values a[4]) {
    neon_values s[4], multiples[4], sums[4];

    SABER_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const neon_values quotient = vld1q_u32(secret + 4 * i);
        s[i] = neon_high(quotient, neon_all(NEON_Q));
        multiples[i] = neon_high(quotient, a[i]);
    }
    SABER_UNROLL
    for (size_t i = 0; i < 4; i++) {
        sums[i] = vmlaq_u32(vld1q_u32(sum + 4 * i), a[i], s[i]);
    }
    SABER_UNROLL
    for (size_t i = 0; i < 4; i++) {
        vst1q_u32(sum + 4 * i, vmlsq_u32(sums[i], multiples[i], neon_all(NEON_Q)));
    }
}

static void neon_multiply(const saber_product *product) {
    _Alignas(16) uint8_t temp[SABER_Q_POLY_BYTES];
    saber_word *const sum = product->sum, *const scratch = product->scratch;
    const saber_word *const secret = product->secret;
    const uint8_t *const packed =
        saber_source_view(product->source, temp, (size_t)SABER_CHUNKS * product->width);

    saber_mark_stack(product->mark, 0);
    if (product->width == SABER_Q_BITS) {
        neon_outer_pass(scratch, packed, SABER_Q_BITS);
    } else {
        neon_outer_pass(scratch, packed, SABER_P_BITS);
    }
    if (product->first) {
        SABER_UNROLL
        for (size_t at = 0; at < SABER_N; at += 8) {
            vst1q_u32(sum + at, neon_all(0));
            vst1q_u32(sum + at + 4, neon_all(0));
        }
    }
    for (size_t quarter = 0; quarter < NEON_QUARTERS; quarter++) {
        const size_t at = NEON_QUARTER * quarter;
        neon_values v[NEON_HELD];
        neon_load_transposed(v, scratch, quarter);
        neon_split(v, neon_forward[1 + quarter], false);
        SABER_UNROLL
        for (size_t i = 0; i < NEON_HELD; i += 4) {
            neon_add_products(sum + at + 4 * i, secret + at + 4 * i, v + i);
        }
    }
}

/* The true coefficients are so far below q / 2 that the last reduction gives just them. */
static void neon_finish(void *sum, void *scratch, saber_watermark *mark) {
    neon_values v[NEON_HELD];

    saber_mark_stack(mark, 0);
    for (size_t quarter = 0; quarter < NEON_QUARTERS; quarter++) {
        SABER_UNROLL
        for (size_t i = 0; i < NEON_HELD; i++) {
            v[i] = vld1q_u32((saber_word *)sum + NEON_QUARTER * quarter + 4 * i);
        }
        neon_join(v, neon_inverse[1 + quarter]);
        neon_store_all((saber_word *)scratch + NEON_QUARTER * quarter, v);
    }
    for (size_t quarter = 0; quarter < NEON_QUARTERS; quarter++) {
        neon_load_transposed(v, scratch, quarter);
        neon_join(v, neon_inverse[0]);
        SABER_UNROLL
        for (size_t i = 0; i < NEON_HELD; i++) {
            vst1_u16((saber_coef *)sum + NEON_HELD * i + 4 * quarter, vmovn_u32(v[i]));
        }
    }
}

const saber_multiplier saber_neon_ntt = {.prepare = neon_prepare,
                                         .multiply = neon_multiply,
                                         .finish = neon_finish,
                                         SABER_SIZES_OF(saber_neon_ntt)};
#endif
