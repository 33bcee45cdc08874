#ifndef CORTEX_M_H
#define CORTEX_M_H

#include "mmio.h"

#define NVIC_ENABLE(irq) REGISTER(0xE000E100 + 4 * ((irq) / 32))
#define NVIC_CLEAR_PENDING(irq) REGISTER(0xE000E280 + 4 * ((irq) / 32))

#define DEMCR REGISTER(0xE000EDFC)
#define DEMCR_TRACE BIT(24)
#define DWT_CTRL REGISTER(0xE0001000)
#define DWT_CYCCNT REGISTER(0xE0001004) /* QEMU has no DWT, and reads it as 0 */
#define DWT_COUNT BIT(0)

/* For the cores that have DWT_CYCCNT, which the M0 and the M23 do not. */
static inline void start_cycle_counter(void) {
    DEMCR |= DEMCR_TRACE;
    DWT_CTRL |= DWT_COUNT;
}

/* Sleeps until the bits are set. Their device must raise `irq` when they are. */
static inline void sleep_until(const volatile uint32_t *status, uint32_t bits, uint32_t irq) {
    while (!(*status & bits)) {
        NVIC_ENABLE(irq) = BIT(irq % 32);
        __asm__ volatile("dsb\n\twfi" ::: "memory");
        NVIC_CLEAR_PENDING(irq) = BIT(irq % 32);
    }
}

#endif
