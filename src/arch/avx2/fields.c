/* Eight fields fill `width` bytes, so each half of a vector is moved and shuffled on its own. */
#include "types.h"

#if defined(SABER_ARCH_AVX2)
#include "arch/avx2/vector.h"

/* How to bring each field to the top of its 16 bits: fetch the two bytes that end it and shift
 * them up, then fill in from the byte before. A shift by lanes is a multiplication. */
typedef struct {
    __m256i last_two, one_before, multiplier;
} field_plan;

SABER_AVX2_INLINE __m256i in_both_halves(__m128i half) {
    return _mm256_broadcastsi128_si256(half);
}

SABER_AVX2_INLINE field_plan plan_fields(unsigned width) {
    const __m256i ordinals = in_both_halves(_mm_setr_epi16(1, 2, 3, 4, 5, 6, 7, 8));
    const __m256i powers = _mm256_set1_epi64x(0x0102040810204080);
    const __m256i top_bit =
        _mm256_sub_epi16(_mm256_mullo_epi16(ordinals, saber_splat((int)width)), saber_splat(1));
    const __m256i last = _mm256_mullo_epi16(_mm256_srli_epi16(top_bit, 3), saber_splat(0x0101));
    const __m256i zero_high = saber_splat(INT16_MIN), zero_low = saber_splat(0x80);

    /* A negative index fetches zero. */
    return (field_plan){_mm256_sub_epi8(last, saber_splat(1)),
                        _mm256_sub_epi8(last, saber_splat(0x0200)) | zero_low,
                        _mm256_shuffle_epi8(powers, (top_bit & saber_splat(7)) | zero_high)};
}

/* Only 13-bit fields reach into a third byte. */
SABER_AVX2_INLINE __m256i fields_on_top(const uint8_t *in, unsigned width, field_plan plan,
                                        bool three_bytes) {
    const __m256i bytes = saber_load_halves(in, in + width);
    const __m256i top =
        _mm256_mullo_epi16(_mm256_shuffle_epi8(bytes, plan.last_two), plan.multiplier);
    if (!three_bytes) {
        return top;
    }
    return top | _mm256_mulhi_epu16(_mm256_shuffle_epi8(bytes, plan.one_before), plan.multiplier);
}

SABER_AVX2_INLINE void unpack_vectors(saber_poly *out, const uint8_t *in, unsigned width,
                                      bool three_bytes) {
    const field_plan plan = plan_fields(width);

    SABER_UNROLL
    for (size_t i = 0; i < SABER_POLY_VECTORS; i++, in += 2 * (size_t)width) {
        out->v[i] = _mm256_srai_epi16(fields_on_top(in, width, plan, three_bytes), 16 - (int)width);
    }
}

SABER_AVX2 void saber_avx2_unpack(saber_poly *out, const uint8_t *in, unsigned width,
                                  saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    if (width == SABER_Q_BITS) {
        unpack_vectors(out, in, SABER_Q_BITS, true);
    } else {
        unpack_vectors(out, in, width, false);
    }
}

/* With its upper half inverted, a field has s + mu / 2 ones. The table is a register. */
SABER_AVX2 void saber_avx2_sample_half(saber_vector *out, const uint8_t *in, unsigned mu,
                                       saber_watermark *mark) {
    const field_plan plan = plan_fields(mu);
    const __m256i ones_in =
        in_both_halves(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i upper = saber_splat(-(0x10000 >> mu / 2)), field = saber_splat(-(0x10000 >> mu));
    const __m256i nibble = saber_splat(0x0F0F);

    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_POLY_VECTORS / 2; i++, in += 2 * (size_t)mu) {
        const __m256i bits = (fields_on_top(in, mu, plan, false) ^ upper) & field;
        const __m256i ones =
            _mm256_add_epi8(_mm256_shuffle_epi8(ones_in, bits & nibble),
                            _mm256_shuffle_epi8(ones_in, _mm256_srli_epi16(bits, 4) & nibble));
        out[i] = _mm256_sub_epi16(_mm256_maddubs_epi16(ones, saber_splat(0x0101)),
                                  saber_splat((int)(mu / 2)));
    }
}

/* Joins neighbours into twos, fours, and eights. At an odd width the second four begins within a
 * byte, so it is first moved up by a nibble. */
SABER_AVX2 void saber_avx2_pack(uint8_t *out, const saber_poly *in, unsigned width, unsigned shift,
                                unsigned addend, saber_watermark *mark) {
    const __m256i mask = saber_splat((1 << width) - 1),
                  twos = _mm256_set1_epi32(1 | 0x10000 << width);
    const __m256i low_word = _mm256_set1_epi64x(UINT32_MAX),
                  low_lane = in_both_halves(_mm_set_epi64x(0, -1));
    const __m256i nibble_up = in_both_halves(_mm_set_epi64x(width % 2 * 4, 0));
    const __m256i from_start =
        _mm256_sub_epi8(in_both_halves(_mm_set_epi64x(0x0F0E0D0C0B0A0908, 0x0706050403020100)),
                        _mm256_set1_epi8((char)(width / 2)));
    const __m256i second_four =
        _mm256_or_si256(_mm256_add_epi8(from_start, _mm256_set1_epi8(8)),
                        _mm256_cmpgt_epi8(_mm256_setzero_si256(), from_start) |
                            _mm256_cmpgt_epi8(from_start, _mm256_set1_epi8(7)));

    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_POLY_VECTORS; i++, out += 2 * (size_t)width) {
        const __m256i rounded = _mm256_add_epi16(in->v[i], saber_splat((int)addend));
        const __m256i two = _mm256_madd_epi16(_mm256_srli_epi16(rounded, (int)shift) & mask, twos);
        const __m256i four = _mm256_sllv_epi64(
            (two & low_word) | _mm256_slli_epi64(_mm256_srli_epi64(two, 32), 2 * (int)width),
            nibble_up);
        saber_store_halves(out, out + width,
                           (four & low_lane) | _mm256_shuffle_epi8(four, second_four));
    }
}

SABER_AVX2 uint32_t saber_avx2_check_range(saber_poly *s, unsigned limit, saber_watermark *mark) {
    __m256i any = _mm256_setzero_si256();

    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_POLY_VECTORS; i++) {
        const __m256i beyond =
            _mm256_cmpgt_epi16(_mm256_abs_epi16(s->v[i]), saber_splat((int)limit));
        s->v[i] = _mm256_andnot_si256(beyond, s->v[i]);
        any |= beyond;
    }
    return (uint32_t)_mm256_movemask_epi8(any);
}

SABER_AVX2 void saber_avx2_subtract(saber_poly *v, const saber_poly *other, unsigned shift,
                                    saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_POLY_VECTORS; i++) {
        v->v[i] = _mm256_sub_epi16(v->v[i], _mm256_slli_epi16(other->v[i], (int)shift));
    }
}
#endif
