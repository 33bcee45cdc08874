/* Private: which kernels of src/arch this compiler selects. Assembly includes it too, so it holds
 * nothing but macros. docs/targets.md has the table. */
#ifndef SABER_CORE_H
#define SABER_CORE_H

#if defined(__ARM_BIG_ENDIAN) || (defined(__BYTE_ORDER__) && __BYTE_ORDER__ != 1234)
#define SABER_LITTLE_CORE_ 0
#else
#define SABER_LITTLE_CORE_ 1
#endif

/* SABER_CORE_* names the cores that have sizes of their own. No other flag changes those, so a
 * program's constants suit the library however it was built. */
#if !SABER_LITTLE_CORE_
#elif defined(__riscv) && __riscv_xlen == 32 && defined(__riscv_mul) && !defined(__riscv_32e)
#define SABER_CORE_RV32 1
#elif defined(__ARM_ARCH_7EM__)
#define SABER_CORE_ARMV7EM 1
#elif defined(__ARM_ARCH_6M__) || defined(__ARM_ARCH_7M__)
#define SABER_CORE_ARMV6M 1 /* also the Cortex-M3, whose long multiply is not constant time */
#elif defined(__x86_64__) && defined(__GNUC__) && defined(__SSE2__) && !defined(_WIN32)
#define SABER_CORE_AVX2 1 /* any x86-64: the CPU is asked at run time */
#endif

/* With no multiplier, `*` calls a helper whose time depends on its operands, as does that of the
 * ARM7TDMI's own multiply. These kernels are in C, and nothing turns them off. */
#if (defined(__riscv) && !defined(__riscv_mul)) || (defined(__ARM_ARCH) && __ARM_ARCH < 5)
#define SABER_ARCH_NOMUL 1
#endif

/* The assembly is in GNU's syntax. On 32-bit Arm it uses r9, and has no landing pads for BTI.
 * CMake tells of the flags that no macro shows. */
#if defined(SABER_NO_ASM) || !SABER_LITTLE_CORE_ || !(defined(__GNUC__) || defined(__clang__))
#define SABER_TUNED_ 0
#elif defined(__arm__) && (defined(__ARM_RWPI) || defined(__ARM_ROPI) || defined(__FDPIC__) || \
                           defined(__ARM_FEATURE_BTI_DEFAULT))
#define SABER_TUNED_ 0
#elif (defined(__arm__) || defined(__aarch64__) || defined(__riscv)) && \
    defined(SABER_FLAGS_FORBID_ASM_)
#define SABER_TUNED_ 0
#else
#define SABER_TUNED_ 1
#endif

/* SABER_ARCH_* names the kernels. A build may define one, to insist on them. An amalgamation
 * defines SABER_WITHOUT_*_ for those that it leaves out. */
#if !SABER_TUNED_ &&                                                                          \
    (defined(SABER_ARCH_RV32) || defined(SABER_ARCH_ARMV7EM) || defined(SABER_ARCH_ARMV6M) || \
     defined(SABER_ARCH_AARCH64) || defined(SABER_ARCH_AVX2))
#error "SABER_ARCH_* asks for kernels, but SABER_NO_ASM or a flag rules them out: see targets.md"
#elif SABER_TUNED_

#if defined(SABER_CORE_RV32) && !defined(SABER_WITHOUT_RV32_)
#define SABER_ARCH_RV32 1
#elif defined(SABER_ARCH_RV32)
#error "SABER_ARCH_RV32 needs flags that name an RV32IM core, such as -march=rv32imac"
#endif

#if defined(__riscv) && __riscv_xlen == 32 && !defined(__riscv_mul) && !defined(__riscv_32e) && \
    !defined(SABER_WITHOUT_RV32I_)
#define SABER_ARCH_RV32I 1
#endif

#if defined(__ARM_FEATURE_DSP) && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && \
    !defined(SABER_WITHOUT_ARMV7EM_)
#define SABER_ARCH_ARMV7EM 1 /* Cortex-M4, M7, M33, M35P, M55 and M85 */
#elif defined(SABER_ARCH_ARMV7EM)
#error "SABER_ARCH_ARMV7EM needs flags that name a Cortex-M with DSP, such as -mcpu=cortex-m4"
#endif

#if (defined(SABER_CORE_ARMV6M) || defined(__ARM_ARCH_8M_BASE__)) && !defined(SABER_WITHOUT_ARMV6M_)
#define SABER_ARCH_ARMV6M 1
#elif defined(SABER_ARCH_ARMV6M)
#error "SABER_ARCH_ARMV6M needs flags that name a Cortex-M0, M3 or M23, such as -mcpu=cortex-m0"
#endif

#if defined(__aarch64__) && defined(__ARM_NEON) && defined(__LP64__) && \
    (defined(__ELF__) || defined(__APPLE__)) && !defined(SABER_WITHOUT_AARCH64_)
#define SABER_ARCH_AARCH64 1
#elif defined(SABER_ARCH_AARCH64)
#error "SABER_ARCH_AARCH64 needs flags that name 64-bit Arm with NEON, and not for Windows"
#endif

#if defined(SABER_CORE_AVX2)
#define SABER_ARCH_AVX2 1
#elif defined(SABER_ARCH_AVX2)
#error "SABER_ARCH_AVX2 needs gcc or clang for x86-64, with SSE2, and not for Windows"
#endif

#endif

#endif
