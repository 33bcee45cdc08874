/* What the Cortex-M4 uses in place of the portable kernels; profiles.c lists the choices. */
#ifndef SABER_ARMV7EM_NATIVE_H
#define SABER_ARMV7EM_NATIVE_H

#include "kernels.h"

extern const saber_keccak saber_m4_keccak;
extern const saber_multiplier saber_m4_toom_classical, saber_m4_toom_inplace,
    saber_m4_karatsuba_inplace;

#define NATIVE_FAST                                                                  \
    &saber_m4_keccak, &saber_codec_unrolled, &saber_mul_barrett, &saber_mul_barrett, \
        SABER_PREPARE_ONCE, NATIVE_OTHER_STACK

#define NATIVE_KECCAK saber_m4_keccak
#define NATIVE_TOOM(name) saber_m4_##name
#define NATIVE_TOOM_STACK 672

#endif
