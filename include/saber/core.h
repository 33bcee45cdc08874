/* Private: which kernels of src/arch this compiler selects. Assembly includes it too, so it holds
 * nothing but macros. */
#ifndef SABER_CORE_H
#define SABER_CORE_H

#if defined(__riscv) && __riscv_xlen == 32 && defined(__riscv_mul) && !defined(__riscv_32e)
#define SABER_ARCH_RV32 1
#elif defined(__ARM_ARCH_7EM__) && !defined(__ARM_BIG_ENDIAN)
#define SABER_ARCH_ARMV7EM 1
#elif (defined(__ARM_ARCH_6M__) || defined(__ARM_ARCH_7M__)) && !defined(__ARM_BIG_ENDIAN)
#define SABER_ARCH_ARMV6M 1 /* also the Cortex-M3, whose long multiply is not constant time */
#elif defined(__x86_64__) && defined(__GNUC__) && defined(__SSE2__) && !defined(_WIN32)
#define SABER_ARCH_AVX2 1 /* any x86-64: the CPU is asked at run time */
#endif

#endif
