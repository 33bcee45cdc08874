/* Keccak-f[1600] on plain lanes: one state in general registers, or four in vectors. */
#ifndef SABER_AVX2_PERMUTE_H
#define SABER_AVX2_PERMUTE_H

#include "types.h"

enum { SABER_WAYS = 4 };

void saber_avx2_permute_one(saber_lane state[SABER_STATE_LANES]);
void saber_avx2_permute_four(saber_lane *const states[SABER_WAYS]);

#endif
