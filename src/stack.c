#include "stack.h"

#if defined(__GNUC__)
SABER_NOINLINE uintptr_t saber_end_of_frame(void) {
    __asm__ volatile(""); /* so that no call is taken for a repeat of another */
    return (uintptr_t)__builtin_frame_address(0);
}
#else
static uintptr_t address_of_a_local(void) {
    volatile uintptr_t address = (uintptr_t)&address;
    return address;
}

uintptr_t saber_end_of_frame(void) {
    uintptr_t (*volatile const never_inlined)(void) = address_of_a_local;
    return never_inlined();
}
#endif
