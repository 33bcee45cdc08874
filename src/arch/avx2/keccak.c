/* Keccak-f[1600] on plain lanes: one state in general registers, or four in vectors. */
#include "types.h"

#if defined(SABER_ARCH_AVX2)
#include "arch/avx2/lanes.h"
#include "sym/keccak_rounds.h"

/* BMI gives these rounds a three-operand rotation and and-not. */
SABER_KECCAK_ROUNDS(SABER_AVX2_INLINE, scalar_rounds, saber_lane, saber_rotate_left)

SABER_AVX2 void saber_avx2_permute_one(saber_lane state[SABER_STATE_LANES], saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    scalar_rounds(state);
}

/* Shifts are the scarcest instructions, so whole bytes move by a shuffle. */
SABER_AVX2_INLINE saber_four_lanes rotate_four(saber_four_lanes lanes, unsigned bits) {
    if (bits % 8 == 0) {
        const uint64_t low = saber_rotate_left(0x0706050403020100, bits);
        const uint64_t high = low + 0x0808080808080808;
        const saber_four_lanes order = {low, high, low, high};
        return bits ? (saber_four_lanes)_mm256_shuffle_epi8((__m256i)lanes, (__m256i)order) : lanes;
    }
    return (bits == 1 ? lanes + lanes : lanes << bits) | lanes >> (64 - bits);
}

SABER_KECCAK_ROUNDS(SABER_AVX2_INLINE, vector_rounds, saber_four_lanes, rotate_four)

SABER_AVX2 void saber_avx2_permute_four(saber_lane *const states[SABER_WAYS],
                                        saber_watermark *mark) {
    saber_four_lanes lanes[SABER_STATE_LANES];

    saber_mark_stack(mark, 0);
    saber_gather_lanes(lanes, states);
    vector_rounds(lanes);
    saber_scatter_lanes(states, lanes);
}

enum { VECTOR_LANES = SABER_VECTOR_BYTES / SABER_LANE_BYTES };
typedef uint64_t loose_lane __attribute__((may_alias, aligned(1)));

SABER_AVX2 void saber_avx2_absorb(saber_lane *lanes, const uint8_t *in, size_t count,
                                  saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (; count >= VECTOR_LANES; count -= VECTOR_LANES, lanes += VECTOR_LANES) {
        saber_store_vector(lanes, saber_load_vector(lanes) ^ saber_load_vector(in));
        in += SABER_VECTOR_BYTES;
    }
    for (size_t i = 0; i < count; i++) {
        lanes[i] ^= ((const loose_lane *)in)[i];
    }
}

SABER_AVX2 void saber_avx2_extract(uint8_t *out, const saber_lane *lanes, size_t count,
                                   saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (; count >= VECTOR_LANES; count -= VECTOR_LANES, lanes += VECTOR_LANES) {
        saber_store_vector(out, saber_load_vector(lanes));
        out += SABER_VECTOR_BYTES;
    }
    for (size_t i = 0; i < count; i++) {
        ((loose_lane *)out)[i] = lanes[i];
    }
}
#endif
