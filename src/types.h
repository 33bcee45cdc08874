/* Sizes and element types shared by the scheme and its kernels. */
#ifndef SABER_TYPES_H
#define SABER_TYPES_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "saber/core.h"

_Static_assert(INT_MAX >= 0x7fffffff, "int must have at least 32 bits");
_Static_assert(-1 >> 1 == -1, "the right shift of a negative value must be arithmetic");

/* Early scheduling makes the unrolled kernels spill, and a loop must not become a library call. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-schedule-insns", "no-tree-loop-distribute-patterns")
#if defined(__arm__) && defined(__ARM_FP) && __ARM_ARCH_PROFILE == 'M' && __GNUC__ >= 9
/* gcc would copy lanes through the FPU, which may be off. */
#pragma GCC target("general-regs-only")
#endif
#endif

#if defined(__GNUC__) || defined(__clang__) /* which hides __GNUC__ when it imitates MSVC */
#define SABER_MAY_ALIAS __attribute__((may_alias))
#define SABER_INLINE static inline __attribute__((always_inline))
#define SABER_NOINLINE __attribute__((noinline))
#elif defined(_MSC_VER)
#define SABER_MAY_ALIAS
#define SABER_INLINE static __forceinline
#define SABER_NOINLINE __declspec(noinline)
#else
#define SABER_MAY_ALIAS
#define SABER_INLINE static inline
#define SABER_NOINLINE
#endif

/* With a sanitizer's checks in them, unrolled kernels take many times as long to compile. */
#if defined(__GNUC__) && !defined(__SANITIZE_ADDRESS__)
#define SABER_UNROLL _Pragma("GCC unroll 32")
#else
#define SABER_UNROLL
#endif

/* Hosted clang makes a copying loop a call of memcpy, unless it loses track of a variable in it. */
#if defined(__clang__) && __STDC_HOSTED__
#define SABER_NO_MEMCPY(variable) __asm__("" : "+r"(variable))
#else
#define SABER_NO_MEMCPY(variable) ((void)0)
#endif

#if defined(SABER_CORE_AVX2)
#define SABER_WIDE 1 /* this core may have vector kernels, so src/wide is compiled */
#endif

/* Twiddle factors. RV32 parts run from serial flash, where a load takes hundreds of cycles, so
 * there the tables live in RAM. They are never written. */
#if defined(SABER_CORE_RV32)
#define SABER_TABLE
#else
#define SABER_TABLE const
#endif

enum {
    SABER_N = 256,      /* coefficients in a polynomial */
    SABER_Q_BITS = 13,  /* width of a coefficient of A */
    SABER_P_BITS = 10,  /* width of a coefficient of b and b' */
    SABER_MAX_RANK = 4, /* polynomials in a vector */
    SABER_SEED_BYTES = 32,
    SABER_LANE_BYTES = 8, /* all that is hashed comes in whole Keccak lanes */
    SABER_SEED_LANES = SABER_SEED_BYTES / SABER_LANE_BYTES,
    SABER_STATE_LANES = 25,
    SABER_STATE_BYTES = SABER_STATE_LANES * SABER_LANE_BYTES,
    SABER_NIBBLES_BYTES = SABER_N / 2,
    SABER_COEFS_BYTES = SABER_N * 2,
    SABER_P_POLY_BYTES = SABER_N * SABER_P_BITS / 8,
    SABER_Q_POLY_BYTES = SABER_N * SABER_Q_BITS / 8
};

/* The workspace is reused under several types, so each of them may alias the others. */
typedef uint16_t SABER_MAY_ALIAS saber_coef; /* a coefficient modulo 2^13; higher bits are noise */
typedef int32_t SABER_MAY_ALIAS saber_residue; /* a value modulo an NTT prime */
typedef uint32_t SABER_MAY_ALIAS saber_word;
typedef uint64_t SABER_MAY_ALIAS saber_lane;

/* A secret polynomial is 32 words of eight two's complement nibbles, the lowest nibble first.
 * Kernels may rely on |s| <= 5, 4 and 3 at ranks 2, 3 and 4, and so on rank * |s| <= 12. */
typedef saber_word saber_nibbles;
#define SABER_SECRET_LIMIT(rank) (7 - (int32_t)(rank))

/* The product of two public numbers. A core with no multiplier then needs no run-time helper. */
#if defined(SABER_ARCH_NOMUL)
SABER_INLINE size_t saber_times(size_t count, size_t size) {
    size_t total = 0;

    for (; count; count >>= 1, size <<= 1) {
        total += count & 1 ? size : 0;
#if defined(__clang__) /* which would make a product of these sums again */
        __asm__("" : "+r"(total));
#endif
    }
    return total;
}
#else
#define saber_times(count, size) ((size_t)(count) * (size))
#endif

/* The lowest address of the stack that a call has used so far: stack.h. */
typedef struct saber_watermark {
    uintptr_t lowest;
} saber_watermark;

/* Coefficient i of a secret. */
SABER_INLINE int32_t saber_nibble(const saber_nibbles *s, size_t i) {
    return (int32_t)(s[i / 8] << (28 - 4 * (i % 8))) >> 28;
}

#endif
