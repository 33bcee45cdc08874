/* Hooks for the emulator that fold a call's branches and addresses into two numbers. In Python they
 * would take a hundred times as long. */
#include <stdbool.h>

#include "fold.h"

void on_block(void *emulator, uint64_t address, uint32_t size, uint64_t *digest) {
    (void)emulator;
    fold(digest, address, size);
}

void on_access(void *emulator, uint32_t kind, uint64_t address, uint32_t size, int64_t value,
               uint64_t *digest) {
    (void)emulator;
    (void)value;
    fold(digest, address, kind << 8 | size);
}

/* tracer.py says what this stands for. */
bool leave_state_as_it_is(void) {
    return true;
}
