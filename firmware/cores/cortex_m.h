#ifndef CORTEX_M_H
#define CORTEX_M_H

#include "mmio.h"

#define NVIC_ENABLE(irq) REGISTER(0xE000E100 + 4 * ((irq) / 32))
#define NVIC_CLEAR_PENDING(irq) REGISTER(0xE000E280 + 4 * ((irq) / 32))

/* Sleeps until the bits are set. Their device must raise `irq` when they are. */
static inline void sleep_until(const volatile uint32_t *status, uint32_t bits, uint32_t irq) {
    while (!(*status & bits)) {
        NVIC_ENABLE(irq) = BIT(irq % 32);
        __asm__ volatile("dsb\n\twfi" ::: "memory");
        NVIC_CLEAR_PENDING(irq) = BIT(irq % 32);
    }
}

#endif
