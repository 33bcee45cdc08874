/* With SABER_DEBUG, as in CMake's Debug configuration, the ranges that kernels state are asserted.
 * A check of secret values looks at them all and then branches once, always the same way. */
#ifndef SABER_DEBUG_H
#define SABER_DEBUG_H

#include "types.h"

#if defined(SABER_DEBUG)
void saber_assert(bool holds); /* traps if not */

/* Each of `count` values lies in low .. high. Coefficients are signed if `low` is negative. */
void saber_assert_coefs(const void *coefs, size_t count, int32_t low, int32_t high);
void saber_assert_residues(const saber_residue *residues, size_t count, int32_t low, int32_t high);
void saber_assert_nibbles(const saber_nibbles *s, size_t count, int32_t low, int32_t high);
#else
#define saber_assert(holds) ((void)0)
#define saber_assert_coefs(coefs, count, low, high) ((void)0)
#define saber_assert_residues(residues, count, low, high) ((void)0)
#define saber_assert_nibbles(s, count, low, high) ((void)0)
#endif

#endif
