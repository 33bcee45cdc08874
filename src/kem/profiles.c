/* Each profile is a choice of kernels. A back end's native.h replaces those that it has tuned. */
#include "saber/profiles.h"

#include "mul/multipliers.h"

#if defined(SABER_ARCH_RV32)
#include "arch/rv32/native.h"
#elif defined(SABER_ARCH_ARMV7EM)
#include "arch/armv7em/native.h"
#elif defined(SABER_ARCH_ARMV6M)
#include "arch/armv6m/native.h"
#elif defined(SABER_ARCH_AVX2)
#include "arch/avx2/native.h"
#endif

/* The stack to clear under profiles whose depth is not measured for this core. */
#ifndef NATIVE_OTHER_STACK
#define NATIVE_OTHER_STACK 2048
#endif

/* These compilers turn 16-bit loops into vectors at -O2. The two need the same workspace. */
#if (defined(__SSE2__) || defined(__aarch64__)) && (defined(__clang__) || __GNUC__ >= 12)
#define FASTEST_IN_C saber_mul_lanewise
#else
#define FASTEST_IN_C saber_mul_barrett
#endif

/* Keccak, codec, multiplier by rows, multiplier by columns, strategy, stack to clear. */
#define PORTABLE_FAST                                                            \
    &saber_keccak_portable, &saber_codec_unrolled, &FASTEST_IN_C, &FASTEST_IN_C, \
        SABER_PREPARE_ONCE, NATIVE_OTHER_STACK
#define PORTABLE_SMALL                                                      \
    &saber_keccak_portable, &saber_codec_unrolled, &saber_mul_barrett_rows, \
        &saber_mul_barrett_columns, SABER_PREPARE_EACH_TIME, NATIVE_OTHER_STACK
#define PORTABLE_TINY                                                                           \
    &saber_keccak_portable, &saber_codec_compact, &saber_mul_schoolbook, &saber_mul_schoolbook, \
        SABER_PREPARE_EACH_TIME, NATIVE_OTHER_STACK

#ifndef NATIVE_FAST
#define NATIVE_FAST PORTABLE_FAST
#endif
#ifndef NATIVE_SMALL
#define NATIVE_SMALL PORTABLE_SMALL
#endif
#ifndef NATIVE_TINY
#define NATIVE_TINY PORTABLE_TINY
#endif

/* What the papers' profiles share. */
#ifndef NATIVE_KECCAK
#define NATIVE_KECCAK saber_keccak_portable
#endif
#ifndef NATIVE_CODEC
#define NATIVE_CODEC saber_codec_unrolled
#endif
#ifndef NATIVE_NTT
#define NATIVE_NTT(layers) saber_mul_ntt##layers
#endif
#ifndef NATIVE_NTT_STACK
#define NATIVE_NTT_STACK NATIVE_OTHER_STACK
#endif
#ifndef NATIVE_TOOM
#define NATIVE_TOOM(name) saber_mul_##name
#endif
#ifndef NATIVE_TOOM_STACK
#define NATIVE_TOOM_STACK NATIVE_OTHER_STACK
#endif

#define PROFILE(id, text, ...)            \
    static const char id##_name[] = text; \
    const saber_profile saber_profile_##id = {.name = id##_name, __VA_ARGS__}

PROFILE(fast, "fast", NATIVE_FAST);
PROFILE(small, "small", NATIVE_SMALL);
PROFILE(tiny, "tiny", NATIVE_TINY);

#if defined(SABER_ARCH_AVX2)
PROFILE(avx2, "avx2", NATIVE_FAST, .needs_vectors = true);
#endif

PROFILE(portable_fast, "portable-fast", PORTABLE_FAST);
PROFILE(portable_small, "portable-small", PORTABLE_SMALL);
PROFILE(portable_tiny, "portable-tiny", PORTABLE_TINY);

#define SABER_PLUS(number, schedule, layers)                                                   \
    PROFILE(strategy##number##_ntt##layers, "strategy" #number "-ntt" #layers, &NATIVE_KECCAK, \
            &NATIVE_CODEC, &NATIVE_NTT(layers), &NATIVE_NTT(layers), schedule, NATIVE_NTT_STACK)
#define SABER_PLUS_DEPTHS(number, schedule) \
    SABER_PLUS(number, schedule, 5);        \
    SABER_PLUS(number, schedule, 6);        \
    SABER_PLUS(number, schedule, 7);        \
    SABER_PLUS(number, schedule, 8)

SABER_PLUS_DEPTHS(1, SABER_PREPARE_EACH_TIME);
SABER_PLUS_DEPTHS(2, SABER_PREPARE_ONCE);
SABER_PLUS_DEPTHS(3, SABER_PREFER_COLUMNS);

#define ARM_PAPER(id, text)                                                              \
    PROFILE(id, text, &NATIVE_KECCAK, &NATIVE_CODEC, &NATIVE_TOOM(id), &NATIVE_TOOM(id), \
            SABER_PREPARE_EACH_TIME, NATIVE_TOOM_STACK)

ARM_PAPER(toom_classical, "toom-classical");
ARM_PAPER(toom_inplace, "toom-inplace");
ARM_PAPER(karatsuba_inplace, "karatsuba-inplace");
