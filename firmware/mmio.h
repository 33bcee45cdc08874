/* Memory-mapped registers. */
#ifndef MMIO_H
#define MMIO_H

#include <stdbool.h>
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(uintptr_t)(address))
#define BIT(n) (UINT32_C(1) << (n))

/* Bounded, since an emulator may lack the device, and a real one may be broken. */
static inline bool wait_for(const volatile uint32_t *status, uint32_t bits, uint32_t tries) {
    while (tries && !(*status & bits)) {
        tries--;
    }
    return tries != 0;
}

#endif
