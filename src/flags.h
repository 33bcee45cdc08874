/* Keeps assembly that was built with other flags than the C, or not at all, from linking. The
 * assembly defines a symbol that is named after what it assumes, and the C asks for its own. */
#ifndef SABER_FLAGS_H
#define SABER_FLAGS_H

#include "saber/core.h"

#if defined(SABER_ARCH_RV32)
#define SABER_FLAGS_TAG saber_build_the_assembly_with_the_flags_of_the_c_for_rv32
#elif defined(SABER_ARCH_RV32I)
#define SABER_FLAGS_TAG saber_build_the_assembly_with_the_flags_of_the_c_for_rv32i
#elif defined(SABER_ARCH_ARMV6M)
#define SABER_FLAGS_TAG saber_build_the_assembly_with_the_flags_of_the_c_for_armv6m
#elif defined(SABER_ARCH_ARMV7EM) && defined(__ARM_FEATURE_UNALIGNED)
#define SABER_FLAGS_TAG saber_build_the_assembly_with_the_flags_of_the_c_for_armv7em
#elif defined(SABER_ARCH_ARMV7EM)
#define SABER_FLAGS_TAG saber_build_the_assembly_with_the_flags_of_the_c_for_no_unaligned_access
#endif

#if defined(__riscv)
#define SABER_REFER_TO(mark) __asm__(".hidden " #mark "; .reloc ., R_RISCV_NONE, " #mark)
#else
#define SABER_REFER_TO(mark) __asm__(".hidden " #mark "; .reloc ., R_ARM_NONE, " #mark)
#endif
#define SABER_ASK_FOR(mark) SABER_REFER_TO(mark)

/* It takes no byte of the program. */
#if defined(SABER_FLAGS_TAG)
#define SABER_REQUIRE_ASSEMBLY() SABER_ASK_FOR(SABER_FLAGS_TAG)
#else
#define SABER_REQUIRE_ASSEMBLY() (void)0
#endif

#endif
