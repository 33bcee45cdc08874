/* Lets process.py place buffers and call functions in a build of the library that runs as a
 * process. */
#define _DEFAULT_SOURCE /* for MAP_ANONYMOUS */
#include <stdint.h>

#if defined(__linux__)
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include <sanitizer/asan_interface.h>
#include <valgrind/memcheck.h>
#else
#include "without_libc.h"
#endif

/* Each buffer ends where its slot does, against as much unmapped memory. */
enum { SLOTS = 64, SLOT_BYTES = 1 << 18, POISON_BYTES = 256, PAD_BYTES = 1 << 15 };
enum { PLACE, WRITE, READ, CALL, TAINT, COMPLAINTS };

typedef uintptr_t word;
typedef word function(word, word, word, word, word, word, word, word, word, word);

/* Inlined, these two would leave the progress of the pipe in registers that the library saves. */
__attribute__((noinline)) static void receive(word address, word size) {
    if (fread((void *)address, 1, size, stdin) != size) {
        exit(0);
    }
}

__attribute__((noinline)) static void reply(const void *bytes, word size) {
    (void)VALGRIND_MAKE_MEM_DEFINED(bytes, size);
    if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout)) {
        exit(1);
    }
}

static void reply_word(word value) {
    reply(&value, sizeof value);
}

static void place(word slot, word address, word size, word read_only) {
    mprotect((void *)slot, SLOT_BYTES, PROT_READ | PROT_WRITE);
    ASAN_POISON_MEMORY_REGION((void *)(address - POISON_BYTES),
                              slot + SLOT_BYTES + POISON_BYTES - address);
    ASAN_UNPOISON_MEMORY_REGION((void *)address, size);
    receive(address, size);
    if (read_only) {
        mprotect((void *)slot, SLOT_BYTES, PROT_READ);
    }
}

/* The pad keeps this program's own calls away from the stack that the library has used. */
__attribute__((noinline)) static word call_below_pad(function *target, const word *a) {
    volatile char pad[PAD_BYTES];
    pad[0] = 0;
    const word result =
        target ? target(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9]) : (word)pad;
    return result + (word)pad[0];
}

int main(void) {
    char *slots =
        mmap(NULL, (size_t)2 * SLOTS * SLOT_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    word request[12];

    reply_word((word)slots);
    reply_word(call_below_pad(NULL, NULL));
    for (;;) {
        receive((word)request, sizeof request);
        const word *a = request + 1;
        switch (request[0]) {
        case PLACE:
            place(a[0], a[1], a[2], a[3]);
            break;
        case WRITE:
            receive(a[0], a[1]);
            break;
        case READ:
            reply((void *)a[0], a[1]);
            break;
        case CALL:
            reply_word(call_below_pad((function *)a[0], a + 1));
            break;
        case TAINT:
            (void)VALGRIND_MAKE_MEM_UNDEFINED(a[0], a[1]);
            break;
        default:
            reply_word(VALGRIND_COUNT_ERRORS);
        }
    }
}
