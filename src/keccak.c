/* Keccak-f[1600] in portable C, on plain lanes. */
#include "bytes.h"
#include "keccak_constants.h"
#include "kernels.h"

SABER_INLINE uint64_t rotate_left(uint64_t lane, unsigned bits) {
    return lane << bits | lane >> (-bits & 63);
}

SABER_INLINE void keccak_round(saber_lane *restrict out, const saber_lane *restrict in,
                               uint64_t constant) {
    uint64_t parity[5], theta[5], row[5];

    SABER_UNROLL
    for (unsigned x = 0; x < 5; x++) {
        parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
    }
    SABER_UNROLL
    for (unsigned x = 0; x < 5; x++) {
        theta[x] = parity[keccak_wrap[x + 4]] ^ rotate_left(parity[keccak_wrap[x + 1]], 1);
    }
    SABER_UNROLL
    for (unsigned y = 0; y < 25; y += 5) {
        SABER_UNROLL
        for (unsigned x = 0; x < 5; x++) {
            const unsigned from = keccak_pi_sources[x + y];
            row[x] = rotate_left(in[from] ^ theta[keccak_wrap[from]], keccak_rotations[from]);
        }
        SABER_UNROLL
        for (unsigned x = 0; x < 5; x++) {
            out[x + y] = row[x] ^ (~row[keccak_wrap[x + 1]] & row[keccak_wrap[x + 2]]);
        }
    }
    out[0] ^= constant;
}

static void permute(saber_lane state[SABER_STATE_LANES]) {
    saber_lane other[SABER_STATE_LANES];

    for (unsigned round = 0; round < 24; round += 2) {
        keccak_round(other, state, keccak_round_constants[round]);
        keccak_round(state, other, keccak_round_constants[round + 1]);
    }
}

void saber_keccak_absorb(saber_lane *lanes, const uint8_t *in, size_t count) {
    const saber_lane *end = lanes + count;

    if (saber_is_word_aligned(in)) {
        for (; lanes != end; in += SABER_LANE_BYTES) {
            *lanes++ ^= saber_load32_aligned(in) | (uint64_t)saber_load32_aligned(in + 4) << 32;
        }
    }
    for (; lanes != end; in += SABER_LANE_BYTES) {
        *lanes++ ^= saber_load32(in) | (uint64_t)saber_load32(in + 4) << 32;
    }
}

void saber_keccak_extract(uint8_t *out, const saber_lane *lanes, size_t count) {
    if (SABER_LITTLE_ENDIAN) {
        saber_copy(out, lanes, count * SABER_LANE_BYTES);
        return;
    }
    for (size_t i = 0; i < count; i++, out += SABER_LANE_BYTES) {
        saber_store32(out, (uint32_t)lanes[i]);
        saber_store32(out + 4, (uint32_t)(lanes[i] >> 32));
    }
}

const saber_keccak saber_keccak_portable = {permute, saber_keccak_absorb, saber_keccak_extract};
