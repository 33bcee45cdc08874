/* What x86-64 adds to the portable kernels; profiles.c lists the choices. */
#ifndef SABER_AVX2_NATIVE_H
#define SABER_AVX2_NATIVE_H

#include "kem/engine.h"

extern const saber_engine saber_avx2_engine;

#define NATIVE_FAST PORTABLE_FAST, .engine = &saber_avx2_engine

#endif
