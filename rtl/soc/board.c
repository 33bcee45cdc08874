/* The SoC as a board of the firmware. */
#include "board.h"

#include "cores/riscv.h"
#include "mmio.h"

#define UART REGISTER(0x80000000)
#define UART_EMPTY BIT(31)

const char board_name[] = "soc";

void board_init(void) {
}

int board_read(void) {
    for (;;) {
        const uint32_t received = UART;
        if (!(received & UART_EMPTY)) {
            return (uint8_t)received;
        }
    }
}

void board_write(uint8_t byte) {
    UART = byte;
}

/* Empties both caches, so that what is timed from here does not depend on what ran before. */
uint32_t board_cycles(void) {
    const uint32_t now = riscv_cycles();

    __asm__ volatile(".word 0x500f\n\t.word 0x100f" ::: "memory"); /* VexRiscv's flush; fence.i */
    return now;
}

/* The SoC has no generator. */
bool board_random(uint8_t *out, size_t size) {
    (void)out;
    (void)size;
    return false;
}
