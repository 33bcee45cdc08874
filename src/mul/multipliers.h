/* The portable multipliers. */
#ifndef SABER_MULTIPLIERS_H
#define SABER_MULTIPLIERS_H

#include "kernels.h"

extern const saber_multiplier saber_mul_lanewise;
extern const saber_multiplier saber_mul_schoolbook;
extern const saber_multiplier saber_mul_barrett, saber_mul_barrett_rows, saber_mul_barrett_columns;
extern const saber_multiplier saber_mul_ntt5, saber_mul_ntt6, saber_mul_ntt7, saber_mul_ntt8;
extern const saber_multiplier saber_mul_toom_classical, saber_mul_toom_inplace,
    saber_mul_karatsuba_inplace;

#endif
