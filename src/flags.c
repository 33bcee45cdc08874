/* No macro tells of a flag that reserves a register, as -ffixed-r9 does. This function, which
 * nothing calls, compiles only if the assembly may use them all. */
#include "flags.h"

#include "types.h"

#if defined(SABER_MARK)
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
#endif
