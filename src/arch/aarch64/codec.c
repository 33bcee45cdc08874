/* Sampling and packing with NEON. */
#include "types.h"

#if defined(SABER_ARCH_AARCH64)
#include "arch/aarch64/fields.h"
#include "kernels.h"

/* With its upper half inverted, a field has s + mu / 2 bits set. */
static void neon_sample(saber_nibbles *out, const uint8_t *in, unsigned mu, saber_watermark *mark) {
    const uint16x8_t field = vdupq_n_u16((uint16_t)(0xFFFF0000U >> mu));
    const uint16x8_t upper_half = vdupq_n_u16((uint16_t)(0xFFFF0000U >> mu / 2));
    neon_quarter places[4];

    saber_mark_stack(mark, 0);
    SABER_UNROLL
    for (unsigned i = 0; i < 4; i++) {
        places[i] = neon_find_quarter(mu, i);
    }
    for (size_t block = 0; block < SABER_CHUNK / 16; block++, in += 2 * (size_t)mu) {
        uint8x16_t ones[2];
        SABER_UNROLL
        for (size_t i = 0; i < 2; i++) {
            const uint16x8_t tops =
                vuzp2q_u16((uint16x8_t)neon_load_quarter(in, places + 2 * i),
                           (uint16x8_t)neon_load_quarter(in, places + 2 * i + 1));
            ones[i] = vcntq_u8((uint8x16_t)((tops ^ upper_half) & field));
        }
        const uint16x8_t pairs = (uint16x8_t)(vpaddq_u8(ones[0], ones[1]) - (uint8_t)(mu / 2));
        vst1_u8((uint8_t *)out + 8 * block, vsli_n_u8(vmovn_u16(pairs), vshrn_n_u16(pairs, 8), 4));
    }
}

/* Lanes of `size` bits each hold `width` bits under noise. Makes lanes of twice the size that hold
 * twice as many. `starts` has the lowest bit of each new lane. */
SABER_INLINE uint64x2_t neon_close_gaps(uint64x2_t x, unsigned size, unsigned width,
                                        uint64_t starts) {
    const uint64x2_t upper = vshlq_u64(x, vdupq_n_s64((int64_t)width - size));
    return vbslq_u64(vdupq_n_u64((starts << width) - starts), x, upper);
}

/* Closes the gaps until each half of a vector holds whole bytes: four fields of 10 bits, or eight
 * narrower ones. Later stores overwrite a store's noise, so the last vector goes by bytes. */
SABER_INLINE void neon_pack_with(uint8_t *out, const saber_coef *in, unsigned width, unsigned shift,
                                 unsigned addend, bool narrow) {
    const unsigned bits = narrow ? 2 * width : width, vectors = narrow ? 4 : 8;
    const size_t bytes = bits / 2;
    uint16x8_t values[8];

    SABER_UNROLL
    for (size_t i = 0; i < 8; i++) {
        values[i] =
            vshlq_u16(vld1q_u16(in + 8 * i) + (uint16_t)addend, vdupq_n_s16((int16_t)-shift));
    }
    SABER_UNROLL
    for (size_t i = 0; i < vectors; i++, out += 2 * bytes) {
        uint64x2_t x = (uint64x2_t)values[i];
        if (narrow) {
            x = (uint64x2_t)vuzp1q_u8((uint8x16_t)values[2 * i], (uint8x16_t)values[2 * i + 1]);
            x = neon_close_gaps(x, 8, width, 0x0001000100010001);
        }
        x = neon_close_gaps(neon_close_gaps(x, 16, bits, 0x0000000100000001), 32, 2 * bits, 1);
        if (i + 1 < vectors) {
            vst1_u8(out, (uint8x8_t)vget_low_u64(x));
            vst1_u8(out + bytes, (uint8x8_t)vget_high_u64(x));
        } else {
            for (size_t k = 0; k < bytes; k++) {
                out[k] = (uint8_t)(x[0] >> 8 * k);
                out[bytes + k] = (uint8_t)(x[1] >> 8 * k);
            }
        }
    }
}

static void neon_pack(uint8_t *out, const saber_coef *in, unsigned width, unsigned shift,
                      unsigned addend, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    if (width == SABER_P_BITS) {
        neon_pack_with(out, in, SABER_P_BITS, shift, addend, false);
    } else {
        neon_pack_with(out, in, width, shift, addend, true);
    }
}

const saber_codec saber_neon_codec = {neon_sample, neon_pack, saber_unpack_unrolled};
#endif
