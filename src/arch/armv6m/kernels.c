/* Binds the Keccak routines of this folder into kernels. */
#include "types.h"

#if defined(SABER_ARCH_ARMV6M)
#include "arch/armv6m/generated/frames.h"
#include "arch/glue.h"
#include "kernels.h"

SABER_ASSEMBLY_KECCAK(saber_m0_keccak);
SABER_ASSEMBLY_KECCAK(saber_m0_keccak_unrolled);
SABER_ASSEMBLY_KECCAK(saber_m0_keccak_compact);
#endif
