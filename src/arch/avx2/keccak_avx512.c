/* Keccak-f[1600] with AVX-512VL. The state stays in 25 of the 32 registers, a rotation is one
 * instruction, and so is any function of three lanes. Vectors of 256 bits keep the clock up. */
#include "types.h"

#if defined(SABER_ARCH_AVX2)
#include "arch/avx2/lanes.h"
#include "sym/generated/keccak_constants.h"

#define SABER_AVX512_INLINE SABER_AVX512 SABER_INLINE

/* Truth tables, from those of the three operands. */
enum { FIRST = 0xF0, SECOND = 0xCC, THIRD = 0xAA };
enum { XOR_OF_THREE = FIRST ^ SECOND ^ THIRD, CHI = FIRST ^ (~SECOND & THIRD) };

#define BY_TABLE(table, a, b, c) \
    ((saber_four_lanes)_mm256_ternarylogic_epi64((__m256i)(a), (__m256i)(b), (__m256i)(c), table))

SABER_AVX512_INLINE saber_four_lanes xor_of_three(saber_four_lanes a, saber_four_lanes b,
                                                  saber_four_lanes c) {
    return BY_TABLE(XOR_OF_THREE, a, b, c);
}

SABER_AVX512_INLINE saber_four_lanes rotate_lanes(saber_four_lanes lanes, unsigned bits) {
    return lanes << bits | lanes >> (-bits & 63);
}

SABER_AVX512_INLINE void round_in_registers(saber_four_lanes state[SABER_STATE_LANES],
                                            uint64_t constant) {
    saber_four_lanes parity[5], moved[SABER_STATE_LANES];

    SABER_UNROLL
    for (size_t x = 0; x < 5; x++) {
        parity[x] = xor_of_three(xor_of_three(state[x], state[x + 5], state[x + 10]), state[x + 15],
                                 state[x + 20]);
    }
    SABER_UNROLL
    for (size_t x = 0; x < 5; x++) {
        const saber_four_lanes right = rotate_lanes(parity[keccak_wrap[x + 1]], 1);
        SABER_UNROLL
        for (size_t at = x; at < SABER_STATE_LANES; at += 5) {
            state[at] = rotate_lanes(xor_of_three(state[at], parity[keccak_wrap[x + 4]], right),
                                     keccak_rotations[at]);
        }
    }
    SABER_UNROLL
    for (size_t at = 0; at < SABER_STATE_LANES; at++) {
        moved[at] = state[keccak_pi_sources[at]];
    }
    SABER_UNROLL
    for (size_t y = 0; y < SABER_STATE_LANES; y += 5) {
        SABER_UNROLL
        for (size_t x = 0; x < 5; x++) {
            state[y + x] = BY_TABLE(CHI, moved[y + x], moved[y + keccak_wrap[x + 1]],
                                    moved[y + keccak_wrap[x + 2]]);
        }
    }
    state[0] ^= constant;
}

SABER_AVX512_INLINE void rounds_in_registers(saber_four_lanes state[SABER_STATE_LANES]) {
    for (size_t round = 0; round < 24; round++) {
        round_in_registers(state, keccak_round_constants[round]);
    }
}

/* Even with three ways idle this is faster than the general registers. */
SABER_AVX512 void saber_avx512_permute_one(saber_lane state[SABER_STATE_LANES],
                                           saber_watermark *mark) {
    saber_four_lanes lanes[SABER_STATE_LANES];

    saber_mark_stack(mark, 0);
    SABER_UNROLL
    for (size_t i = 0; i < SABER_STATE_LANES; i++) {
        lanes[i] = (saber_four_lanes)_mm256_set1_epi64x((long long)state[i]);
    }
    rounds_in_registers(lanes);
    SABER_UNROLL
    for (size_t i = 0; i < SABER_STATE_LANES; i++) {
        _mm_storel_epi64((void *)(state + i), _mm256_castsi256_si128((__m256i)lanes[i]));
    }
}

SABER_AVX512 void saber_avx512_permute_four(saber_lane *const states[SABER_WAYS],
                                            saber_watermark *mark) {
    saber_four_lanes lanes[SABER_STATE_LANES];

    saber_mark_stack(mark, 0);
    saber_gather_lanes(lanes, states);
    rounds_in_registers(lanes);
    saber_scatter_lanes(states, lanes);
}
#endif
