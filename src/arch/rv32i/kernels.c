/* The Keccak of RV32IM has no multiply in it, so it serves RV32I too. */
#include "types.h"

#if defined(SABER_ARCH_RV32I)
#include "arch/rv32i/generated/frames.h"
#include "kernels.h"
#include "sym/interleaved.h"

void saber_rv32_keccak_permute(saber_lane state[SABER_STATE_LANES]);

static void permute(saber_lane state[SABER_STATE_LANES], saber_watermark *mark) {
    saber_mark_stack(mark, saber_rv32_keccak_permute_frame);
    saber_rv32_keccak_permute(state);
}

const saber_keccak saber_rv32_keccak = {permute, saber_interleaved_absorb,
                                        saber_interleaved_extract};
#endif
