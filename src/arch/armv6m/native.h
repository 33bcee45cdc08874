/* What the Cortex-M0 uses in place of the portable kernels; profiles.c lists the choices. */
#ifndef SABER_ARMV6M_NATIVE_H
#define SABER_ARMV6M_NATIVE_H

#include "kernels.h"

extern const saber_keccak saber_m0_keccak, saber_m0_keccak_compact;

#define NATIVE_FAST                                                                  \
    &saber_m0_keccak, &saber_codec_unrolled, &saber_mul_barrett, &saber_mul_barrett, \
        SABER_PREPARE_ONCE, NATIVE_OTHER_STACK
#define NATIVE_TINY                                                        \
    &saber_m0_keccak_compact, &saber_codec_compact, &saber_mul_schoolbook, \
        &saber_mul_schoolbook, SABER_PREPARE_EACH_TIME, NATIVE_OTHER_STACK

#define NATIVE_KECCAK saber_m0_keccak
#define NATIVE_CODEC saber_codec_unrolled

#endif
