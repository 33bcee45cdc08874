/* What RV32IM uses in place of the portable kernels; profiles.c lists the choices. */
#ifndef SABER_RV32_NATIVE_H
#define SABER_RV32_NATIVE_H

#include "kernels.h"

extern const saber_keccak saber_rv32_keccak;

/* The lean ones keep only the quotient of each twiddle, which halves the table in RAM. */
extern const saber_multiplier saber_rv32_barrett, saber_rv32_barrett_rows,
    saber_rv32_barrett_columns;
extern const saber_multiplier saber_rv32_lean, saber_rv32_lean_rows, saber_rv32_lean_columns;
extern const saber_multiplier saber_rv32_ntt5, saber_rv32_ntt6, saber_rv32_ntt7, saber_rv32_ntt8;
extern const saber_multiplier saber_rv32_schoolbook;

#define NATIVE_FAST                                                                      \
    &saber_rv32_keccak, &saber_codec_unrolled, &saber_rv32_barrett, &saber_rv32_barrett, \
        SABER_PREPARE_ONCE, 352
#define NATIVE_SMALL                                                                            \
    &saber_rv32_keccak, &saber_codec_unrolled, &saber_rv32_lean_rows, &saber_rv32_lean_columns, \
        SABER_PREPARE_EACH_TIME, 320
#define NATIVE_TINY                                                                           \
    &saber_rv32_keccak, &saber_codec_compact, &saber_rv32_schoolbook, &saber_rv32_schoolbook, \
        SABER_PREPARE_EACH_TIME, 416

#define NATIVE_KECCAK saber_rv32_keccak
#define NATIVE_NTT(layers) saber_rv32_ntt##layers
#define NATIVE_NTT_STACK 336
#define NATIVE_OTHER_STACK 576

#endif
