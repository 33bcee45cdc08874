/* Hooks for the emulator that fold a call's branches and addresses into two numbers. In Python they
 * would take a hundred times as long. */
#include <stdbool.h>
#include <stdint.h>

static void fold(uint64_t *digest, uint64_t address, uint64_t detail) {
    *digest = (*digest ^ address ^ detail << 32) * 0x9E3779B97F4A7C15U;
    *digest ^= *digest >> 29;
}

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
