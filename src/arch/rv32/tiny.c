/* The multiplier of `tiny`. */
#include "types.h"

#if defined(SABER_ARCH_RV32)
#include "arch/rv32/generated/frames.h"
#include "mul/schoolbook.h"

saber_sweep saber_rv32_sweep;

SABER_SCHOOLBOOK_MULTIPLIER(saber_rv32_schoolbook, saber_rv32_sweep, saber_rv32_sweep_frame);
#endif
