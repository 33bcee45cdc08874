/* Every profile, for those who compare them. Most programs want fast, small or tiny. */
#ifndef SABER_PROFILES_H
#define SABER_PROFILES_H

#include "saber/saber.h"

/* Calls X for each profile: X(strategy3_ntt6) stands for saber_profile_strategy3_ntt6, whose name
 * is "strategy3-ntt6". */
/* clang-format off */
#define SABER_FOR_EACH_PROFILE(X) \
    X(fast) X(small) X(tiny) SABER_X86_PROFILES_(X) \
    /* In C alone, on any core. */ \
    X(portable_fast) X(portable_small) X(portable_tiny) \
    /* The three strategies of Saber+, over its NTT at each depth. */ \
    X(strategy1_ntt5) X(strategy1_ntt6) X(strategy1_ntt7) X(strategy1_ntt8) \
    X(strategy2_ntt5) X(strategy2_ntt6) X(strategy2_ntt7) X(strategy2_ntt8) \
    X(strategy3_ntt5) X(strategy3_ntt6) X(strategy3_ntt7) X(strategy3_ntt8) \
    /* The ARM paper's: Toom-Cook-4 over two kinds of Karatsuba, and four levels of Karatsuba. */ \
    X(toom_classical) X(toom_inplace) X(karatsuba_inplace)
/* clang-format on */

/* On x86-64, fast is avx2 where the CPU has AVX2 and BMI2, and else portable-fast. There, calls
 * that name avx2 give SABER_ERROR_CPU. */
#if defined(SABER_ARCH_AVX2)
#define SABER_X86_PROFILES_(X) X(avx2)
#else
#define SABER_X86_PROFILES_(X)
#endif

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

#define SABER_DECLARE_(name) extern const saber_profile saber_profile_##name;
SABER_FOR_EACH_PROFILE(SABER_DECLARE_)

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
