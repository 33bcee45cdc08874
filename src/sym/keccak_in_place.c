/* Keccak-f[1600] in short loops, with no second state: for cores with few registers and little RAM.
 * Lanes turn as 32-bit halves, since a compiler may call a helper to shift 64 bits. */
#include "kernels.h"
#include "sym/generated/keccak_constants.h"

/* By any count that is not a multiple of 32. */
SABER_INLINE uint64_t rotate_left(uint64_t lane, unsigned bits) {
    const uint32_t low = (uint32_t)lane, high = (uint32_t)(lane >> 32);
    const uint32_t first = low << bits % 32 | high >> (0 - bits) % 32;
    const uint32_t second = high << bits % 32 | low >> (0 - bits) % 32;

    return bits < 32 ? (uint64_t)second << 32 | first : (uint64_t)first << 32 | second;
}

SABER_INLINE void theta(saber_lane *state) {
    uint64_t parity[7]; /* of columns -1 to 5 */

    for (size_t x = 0; x < 5; x++) {
        uint64_t sum = state[x];
        SABER_UNROLL
        for (size_t y = 5; y < 25; y += 5) {
            sum ^= state[x + y];
        }
        parity[x + 1] = sum;
    }
    parity[0] = parity[5];
    parity[6] = parity[1];
    for (size_t x = 0; x < 5; x++) {
        const uint64_t effect = parity[x] ^ rotate_left(parity[x + 2], 1);
        SABER_UNROLL
        for (size_t y = 0; y < 25; y += 5) {
            state[x + y] ^= effect;
        }
    }
}

/* Pi moves all lanes but the first along one cycle. */
SABER_INLINE void rho_and_pi(saber_lane *state) {
    const uint64_t displaced = state[1];
    size_t to = 1;

    SABER_UNROLL
    for (size_t step = 0; step < SABER_STATE_LANES - 1; step++) {
        const size_t from = keccak_pi_sources[to];
        state[to] = rotate_left(from == 1 ? displaced : state[from], keccak_rotations[from]);
        to = from;
    }
}

SABER_INLINE void chi(saber_lane *state) {
    for (saber_lane *row = state; row != state + SABER_STATE_LANES; row += 5) {
        const uint64_t first = row[0], second = row[1];
        row[0] ^= ~second & row[2];
        row[1] ^= ~row[2] & row[3];
        row[2] ^= ~row[3] & row[4];
        row[3] ^= ~row[4] & first;
        row[4] ^= ~first & second;
    }
}

static void permute(saber_lane state[SABER_STATE_LANES], saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t round = 0; round < 24; round++) {
        theta(state);
        rho_and_pi(state);
        chi(state);
        state[0] ^= keccak_round_constants[round];
    }
}

const saber_keccak saber_keccak_in_place = {permute, saber_keccak_absorb, saber_keccak_extract};
