/* The ARM paper's multipliers, over the 16 x 16 product in DSP instructions. */
#include "types.h"

#if defined(SABER_ARCH_ARMV7EM)
#include "mul/papers/toom.h"

#include "arch/armv7em/generated/frames.h"

saber_base_product saber_m4_base_set, saber_m4_base_add;

const saber_base saber_m4_base = {saber_m4_base_set, saber_m4_base_add,
                                  SABER_ARMV7EM_TOOM_BASE_FRAME};

SABER_TOOM_MULTIPLIERS(saber_m4, saber_m4_base);
#endif
