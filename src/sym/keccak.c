/* Keccak-f[1600] in portable C, on plain lanes. */
#include "bytes.h"
#include "kernels.h"
#include "sym/keccak_rounds.h"

SABER_KECCAK_ROUNDS(SABER_INLINE, portable_rounds, saber_lane, saber_rotate_left)

static void permute(saber_lane state[SABER_STATE_LANES], saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    portable_rounds(state);
}

void saber_keccak_absorb(saber_lane *lanes, const uint8_t *in, size_t count,
                         saber_watermark *mark) {
    const saber_lane *end = lanes + count;

    saber_mark_stack(mark, 0);
    if (saber_is_word_aligned(in)) {
        for (; lanes != end; in += SABER_LANE_BYTES) {
            *lanes++ ^= saber_load32_aligned(in) | (uint64_t)saber_load32_aligned(in + 4) << 32;
        }
    }
    for (; lanes != end; in += SABER_LANE_BYTES) {
        *lanes++ ^= saber_load32(in) | (uint64_t)saber_load32(in + 4) << 32;
    }
}

void saber_keccak_extract(uint8_t *out, const saber_lane *lanes, size_t count,
                          saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    if (SABER_LITTLE_ENDIAN) {
        saber_copy_inline(out, lanes, count * SABER_LANE_BYTES);
        return;
    }
    for (size_t i = 0; i < count; i++, out += SABER_LANE_BYTES) {
        saber_store32(out, (uint32_t)lanes[i]);
        saber_store32(out + 4, (uint32_t)(lanes[i] >> 32));
    }
}

const saber_keccak saber_keccak_portable = {permute, saber_keccak_absorb, saber_keccak_extract};
