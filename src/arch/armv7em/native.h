/* What the Cortex-M4 uses in place of the portable kernels; profiles.c lists the choices. */
#ifndef SABER_ARMV7EM_NATIVE_H
#define SABER_ARMV7EM_NATIVE_H

#include "kernels.h"

extern const saber_keccak saber_m4_keccak;
extern const saber_codec saber_m4_codec;
extern const saber_multiplier saber_m4_toom_classical, saber_m4_toom_inplace,
    saber_m4_karatsuba_inplace;

/* As the three of mul/barrett.h: for speed, for secrets in nibbles, for sums in 16 bits. */
extern const saber_multiplier saber_m4_ntt, saber_m4_ntt_rows, saber_m4_ntt_columns;
extern const saber_multiplier saber_m4_schoolbook;
extern const saber_multiplier saber_m4_ntt5, saber_m4_ntt6, saber_m4_ntt7, saber_m4_ntt8;

#define M4_STACK 368 /* the deepest call is the permutation, in each of these */

#define NATIVE_FAST \
    &saber_m4_keccak, &saber_m4_codec, &saber_m4_ntt, &saber_m4_ntt, SABER_PREPARE_ONCE, M4_STACK
#define NATIVE_SMALL                                                              \
    &saber_m4_keccak, &saber_m4_codec, &saber_m4_ntt_rows, &saber_m4_ntt_columns, \
        SABER_PREPARE_EACH_TIME, M4_STACK
#define NATIVE_TINY                                                                \
    &saber_m4_keccak, &saber_m4_codec, &saber_m4_schoolbook, &saber_m4_schoolbook, \
        SABER_PREPARE_EACH_TIME, M4_STACK

#define NATIVE_KECCAK saber_m4_keccak
#define NATIVE_CODEC saber_m4_codec
#define NATIVE_NTT(layers) saber_m4_ntt##layers
#define NATIVE_NTT_STACK M4_STACK
#define NATIVE_TOOM(name) saber_m4_##name
#define NATIVE_TOOM_STACK 672
#define NATIVE_OTHER_STACK 640

#endif
