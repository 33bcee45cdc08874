/* Binds the Keccak routines of this folder into kernels. */
#include "types.h"

#if defined(SABER_ARCH_ARMV6M)
#include "kernels.h"

#define KECCAK(name)                                                          \
    void name##_permute(saber_lane state[SABER_STATE_LANES]);                 \
    void name##_absorb(saber_lane *lanes, const uint8_t *in, size_t count);   \
    void name##_extract(uint8_t *out, const saber_lane *lanes, size_t count); \
    const saber_keccak name = {name##_permute, name##_absorb, name##_extract}

KECCAK(saber_m0_keccak);
KECCAK(saber_m0_keccak_compact);
#endif
