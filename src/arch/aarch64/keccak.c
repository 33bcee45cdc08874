/* Binds the permutation into a kernel, and moves lanes two at a time. */
#include "types.h"

#if defined(SABER_ARCH_AARCH64)
#include <arm_neon.h>

#include "arch/aarch64/generated/frames.h"
#include "kernels.h"
#include "sym/generated/keccak_constants.h"

void saber_aarch64_permute(saber_lane state[SABER_STATE_LANES], const uint64_t *round_constants);

static void aarch64_permute(saber_lane state[SABER_STATE_LANES], saber_watermark *mark) {
#if defined(SABER_SLOW_SHIFTS) /* the Cortex-A57 and A72 rotate an operand in one pipe only */
    saber_keccak_portable.permute(state, mark);
#else
    saber_mark_stack(mark, saber_aarch64_permute_frame);
    saber_aarch64_permute(state, keccak_round_constants);
#endif
}

SABER_INLINE void neon_move_lanes(uint8_t *out, const uint8_t *in, size_t count, bool add) {
    if (count % 2) {
        vst1_u8(out, add ? vld1_u8(out) ^ vld1_u8(in) : vld1_u8(in));
    }
    for (size_t at = count % 2 * SABER_LANE_BYTES; at != count * SABER_LANE_BYTES; at += 16) {
        vst1q_u8(out + at, add ? vld1q_u8(out + at) ^ vld1q_u8(in + at) : vld1q_u8(in + at));
    }
}

static void neon_absorb(saber_lane *lanes, const uint8_t *in, size_t count, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    neon_move_lanes((uint8_t *)lanes, in, count, true);
}

static void neon_extract(uint8_t *out, const saber_lane *lanes, size_t count,
                         saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    neon_move_lanes(out, (const uint8_t *)lanes, count, false);
}

const saber_keccak saber_aarch64_keccak = {aarch64_permute, neon_absorb, neon_extract};
#endif
