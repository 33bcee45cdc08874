/* The Keccak of RV32IM has no multiply in it, so it serves RV32I too. */
#include "types.h"

#if defined(SABER_ARCH_RV32I)
#include "kernels.h"

void saber_rv32_keccak_permute(saber_lane state[SABER_STATE_LANES]);

const saber_keccak saber_rv32_keccak = {saber_rv32_keccak_permute, saber_keccak_absorb,
                                        saber_keccak_extract};
#endif
