/* No macro tells of a flag that reserves a register, as -ffixed-r9 does, or that forbids data among
 * the code, as -mpure-code does. Under those, these functions do not compile. Nothing calls them.
 */
#include "flags.h"

#include "types.h"

#if defined(SABER_FLAGS_TAG)
#define THREE(kind, i) kind(r[i]), kind(r[(i) + 1]), kind(r[(i) + 2])
#define NINE(kind, i) THREE(kind, i), THREE(kind, (i) + 3), THREE(kind, (i) + 6)

#if defined(__riscv)
#define EVERY_REGISTER NINE("=&r", 0), NINE("=&r", 9), NINE("=&r", 18)
#elif defined(__clang__)
#pragma clang diagnostic error "-Winline-asm"
#define EVERY_REGISTER : : "r8", "r9", "r10"
#elif defined(__thumb2__)
#define EVERY_REGISTER NINE("=&r", 0), THREE("=&r", 9), "=&r"(r[12])
#elif !defined(__OPTIMIZE_SIZE__)
#define EVERY_REGISTER THREE("=&h", 0), "=&h"(r[3]), "=&h"(r[4])
#else
#define EVERY_REGISTER /* here gcc itself reserves the high ones */
#endif

__attribute__((used)) static void *define_SABER_NO_ASM_to_reserve_a_register(void) {
    __attribute__((unused)) uint32_t r[27];

    __asm__ volatile("nop" : EVERY_REGISTER); /* to reserve a register, define SABER_NO_ASM */
    return __builtin_frame_address(0);        /* which takes the last one, whatever the flags */
}

/* Execute-only code has a flag on its sections. clang refuses to see one reopened without it. gcc
 * writes a section's flags behind its name, where they here become a macro's argument. */
#define PURE_SECTION ".text.define_SABER_NO_ASM_for_execute_only_code"
#if defined(__arm__) && defined(__clang__)
__attribute__((used, section(PURE_SECTION))) static void refuse_execute_only_code(void) {
    __asm__(".pushsection " PURE_SECTION ", \"ax\", %progbits; .popsection");
}
#elif defined(__arm__)
#define REFUSE_PURE_FLAGS                                                       \
    ".macro saber_check name, flags, rest:vararg; .purgem saber_check;"         \
    ".ifc \\flags,0x20000006; .error \"for -mpure-code, define SABER_NO_ASM\";" \
    ".endif; .endm; saber_check 0"
__attribute__((used, section(PURE_SECTION ", \"ax\";" REFUSE_PURE_FLAGS))) static void
refuse_execute_only_code(void) {
}
#endif
#endif
