/* Keccak-f[1600] on plain lanes, or on vectors of them. */
#ifndef SABER_KECCAK_ROUNDS_H
#define SABER_KECCAK_ROUNDS_H

#include "sym/generated/keccak_constants.h"

SABER_INLINE uint64_t saber_rotate_left(uint64_t lane, unsigned bits) {
#if defined(__thumb__) && !defined(__thumb2__) && defined(__clang__) && !defined(__OPTIMIZE__)
    /* Here a shift of 64 bits would call a run-time helper. */
    const uint32_t halves[2] = {(uint32_t)lane, (uint32_t)(lane >> 32)};
    const uint32_t low = halves[bits / 32], high = halves[1 - bits / 32];
    const unsigned up = bits % 32, down = 31 - up;
    return (uint64_t)(high << up | low >> 1 >> down) << 32 | (low << up | high >> 1 >> down);
#else
    return lane << bits | lane >> (-bits & 63);
#endif
}

/* Defines `void name(lane state[25])`, which takes the rounds two at a time. */
#define SABER_KECCAK_ROUNDS(qualifiers, name, lane, rotate_left)                                   \
    qualifiers void name##_round(lane *restrict out, const lane *restrict in, uint64_t constant) { \
        lane parity[5], theta[5], row[5];                                                          \
        SABER_UNROLL for (unsigned x = 0; x < 5; x++) {                                            \
            parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];                  \
        }                                                                                          \
        SABER_UNROLL for (unsigned x = 0; x < 5; x++) {                                            \
            theta[x] = parity[keccak_wrap[x + 4]] ^ rotate_left(parity[keccak_wrap[x + 1]], 1);    \
        }                                                                                          \
        SABER_UNROLL for (unsigned y = 0; y < 25; y += 5) {                                        \
            SABER_UNROLL for (unsigned x = 0; x < 5; x++) {                                        \
                const unsigned from = keccak_pi_sources[x + y];                                    \
                row[x] = rotate_left(in[from] ^ theta[keccak_wrap[from]], keccak_rotations[from]); \
            }                                                                                      \
            SABER_UNROLL for (unsigned x = 0; x < 5; x++) {                                        \
                out[x + y] = row[x] ^ (~row[keccak_wrap[x + 1]] & row[keccak_wrap[x + 2]]);        \
            }                                                                                      \
        }                                                                                          \
        out[0] ^= constant;                                                                        \
    }                                                                                              \
    qualifiers void name(lane state[SABER_STATE_LANES]) {                                          \
        lane other[SABER_STATE_LANES];                                                             \
        for (unsigned round = 0; round < 24; round += 2) {                                         \
            name##_round(other, state, keccak_round_constants[round]);                             \
            name##_round(state, other, keccak_round_constants[round + 1]);                         \
        }                                                                                          \
    }

#endif
