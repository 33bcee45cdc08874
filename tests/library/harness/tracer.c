/* Hooks for the emulator that fold a call's branches and addresses into two numbers. In Python they
 * would take a hundred times as long. */
#include <stdint.h>

static void fold(uint64_t *digest, uint64_t address, uint64_t detail) {
    *digest = (*digest ^ address ^ detail << 32) * 0x9E3779B97F4A7C15U;
    *digest ^= *digest >> 29;
}

void on_block(void *emulator, uint64_t address, uint32_t size, uint64_t *digest) {
    (void)emulator;
    fold(digest, address, size);
}

/* Unicorn's own, set by tracer.py. */
int (*read_register)(void *emulator, int id, uint32_t *value);
int (*write_register)(void *emulator, int id, const uint32_t *value);

/* Before it calls a hook within an IT block, Unicorn stores the block's state, and never clears it:
 * the next branch's target would run as if still within. The code under way does not need it. */
static void forget_it_state(void *emulator) {
    enum { CPSR = 3, IT_BITS = 0x0600FC00 };
    uint32_t status = 0;

    read_register(emulator, CPSR, &status);
    if (status & IT_BITS) {
        status &= ~(uint32_t)IT_BITS;
        write_register(emulator, CPSR, &status);
    }
}

void on_access(void *emulator, uint32_t kind, uint64_t address, uint32_t size, int64_t value,
               uint64_t *digest) {
    (void)emulator;
    (void)value;
    fold(digest, address, kind << 8 | size);
}

void on_thumb2_access(void *emulator, uint32_t kind, uint64_t address, uint32_t size, int64_t value,
                      uint64_t *digest) {
    on_access(emulator, kind, address, size, value, digest);
    forget_it_state(emulator);
}
