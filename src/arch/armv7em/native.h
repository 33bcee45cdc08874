/* What the Cortex-M4 uses in place of the portable kernels; profiles.c lists the choices. */
#ifndef SABER_ARMV7EM_NATIVE_H
#define SABER_ARMV7EM_NATIVE_H

#include "kernels.h"

extern const saber_keccak saber_m4_keccak;

#define NATIVE_FAST                                                                  \
    &saber_m4_keccak, &saber_codec_unrolled, &saber_mul_barrett, &saber_mul_barrett, \
        SABER_PREPARE_ONCE, NATIVE_OTHER_STACK

#define NATIVE_KECCAK saber_m4_keccak

#endif
