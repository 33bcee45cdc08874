/* What agent.c takes from the C library, for a Cortex-M under QEMU's semihosting. */
#include <stddef.h>
#include <stdint.h>

enum { PROT_NONE, PROT_READ, PROT_WRITE };
enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_READ = 6, SYS_EXIT = 0x18, stdin = 0, stdout = 4 };

intptr_t semihost(uintptr_t number, const uintptr_t *arguments);
__asm__(".pushsection .vectors, \"a\"; .word 0x70000000, _start; .popsection\n"
        ".pushsection .text; .globl semihost, _start; .thumb_func; semihost:\n"
#if defined(__ARM_BIG_ENDIAN) /* under qemu-user, as a Cortex-A */
        "svc 0xab; bx lr; .thumb_func; _start:\n"
#else /* with the FPU turned on */
        "bkpt 0xab; bx lr; .thumb_func; _start:\n"
        "movw r0, #0xED88; movt r0, #0xE000; mov r1, #0xF00000; str r1, [r0]; isb\n"
#endif
        "bl main; .popsection");

static size_t transfer(uintptr_t number, uintptr_t bytes, size_t size, size_t mode) {
    static uintptr_t files[stdout + 1];
    size_t left = size, before = 0;

    if (!files[mode]) {
        const uintptr_t console[] = {(uintptr_t) ":tt", mode, 3};
        files[mode] = (uintptr_t)semihost(SYS_OPEN, console);
    }
    while (left && left != before) {
        const uintptr_t arguments[] = {files[mode], bytes + size - left, left};
        before = left;
        left = (size_t)semihost(number, arguments);
    }
    return size - left;
}

static _Alignas(8) char mapped[1 << 25];

#define fread(bytes, one, size, mode) transfer(SYS_READ, (uintptr_t)(bytes), size, mode)
#define fwrite(bytes, one, size, mode) transfer(SYS_WRITE, (uintptr_t)(bytes), size, mode)
#define fflush(mode) 0
#define exit(status) semihost(SYS_EXIT, NULL)
#define mmap(...) mapped
#define mprotect(...)

#define ASAN_POISON_MEMORY_REGION(...)
#define ASAN_UNPOISON_MEMORY_REGION(...)
#define VALGRIND_MAKE_MEM_DEFINED(...) 0
#define VALGRIND_MAKE_MEM_UNDEFINED(...) 0
#define VALGRIND_COUNT_ERRORS 0
