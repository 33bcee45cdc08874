/* Writes what `measure` finds to standard output, as 32-bit words. A bare-metal build runs under
 * qemu-user too, so it makes Linux's system calls itself. */
#include <stddef.h>
#include <stdint.h>

size_t measure(uint32_t *words);

static uint32_t found[8192];

#if __STDC_HOSTED__
#include <stdio.h>

int main(void) {
    return !fwrite(found, sizeof *found, measure(found), stdout);
}
#else
#if defined(__arm__)
enum { WRITE = 4, EXIT = 1 };
#define SYSTEM_CALL "push {r7}; mov r7, r3; svc 0; pop {r7}; bx lr"
#elif defined(__riscv_32e)
enum { WRITE = 64, EXIT = 93 };
#define SYSTEM_CALL "mv t0, a3; ecall; ret"
#else
enum { WRITE = 64, EXIT = 93 };
#define SYSTEM_CALL "mv a7, a3; ecall; ret"
#endif

#define UNUSED __attribute__((unused))
__attribute__((naked, noipa)) static void system_call(UNUSED int file, UNUSED const void *data,
                                                      UNUSED size_t size, UNUSED int number) {
    __asm__(SYSTEM_CALL);
}

void start(void) {
    system_call(1, found, sizeof *found * measure(found), WRITE);
    system_call(0, NULL, 0, EXIT);
}
#endif
