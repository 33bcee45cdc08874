/* What the Cortex-M0 uses in place of the portable kernels; profiles.c lists the choices. */
#ifndef SABER_ARMV6M_NATIVE_H
#define SABER_ARMV6M_NATIVE_H

#include "kernels.h"

extern const saber_keccak saber_m0_keccak, saber_m0_keccak_compact;
extern const saber_multiplier saber_m0_ntt, saber_m0_ntt_rows, saber_m0_ntt_columns;
extern const saber_multiplier saber_m0_schoolbook;

#define NATIVE_FAST \
    &saber_m0_keccak, &saber_codec_unrolled, &saber_m0_ntt, &saber_m0_ntt, SABER_PREPARE_ONCE, 1328
#define NATIVE_SMALL                                                                    \
    &saber_m0_keccak, &saber_codec_unrolled, &saber_m0_ntt_rows, &saber_m0_ntt_columns, \
        SABER_PREPARE_EACH_TIME, 744
#define NATIVE_TINY                                                                             \
    &saber_m0_keccak_compact, &saber_codec_compact, &saber_m0_schoolbook, &saber_m0_schoolbook, \
        SABER_PREPARE_EACH_TIME, 432

#define NATIVE_KECCAK saber_m0_keccak
#define NATIVE_CODEC saber_codec_unrolled
#define NATIVE_NTT_STACK 1032
#define NATIVE_OTHER_STACK 736
#define NATIVE_TOOM_STACK 768

#endif
