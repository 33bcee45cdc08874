/* What x86-64 adds to the portable kernels; profiles.c lists the choices. */
#ifndef SABER_AVX2_NATIVE_H
#define SABER_AVX2_NATIVE_H

#include "kernels.h"

extern const saber_vector_kernels saber_avx2_kernels;

#define NATIVE_FAST PORTABLE_FAST, .vectors = &saber_avx2_kernels

#endif
