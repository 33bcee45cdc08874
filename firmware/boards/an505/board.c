/* The Cortex-M33 of Arm's AN505 image for the MPS2+: 20 MHz, in the secure state throughout. */
#include "board.h"

#include "cores/cortex_m.h"

#define UART_DATA REGISTER(0x50200000)
#define UART_STATE REGISTER(0x50200004)
#define UART_CTRL REGISTER(0x50200008)
#define UART_INTCLEAR REGISTER(0x5020000C)
#define UART_BAUDDIV REGISTER(0x50200010)
#define UART_TX BIT(0) /* in STATE, that its buffer is full; in CTRL, that it is on */
#define UART_RX BIT(1)
#define UART_RX_INTERRUPT_ON BIT(3)
enum { CLOCK_HZ = 20000000, BAUD = 115200, UART_RX_IRQ = 32 };

#define GPIO0_DATAOUT REGISTER(0x50100004)
#define GPIO0_OUTENSET REGISTER(0x50100010)
#define TRIGGER_PIN BIT(0)

const char board_name[] = "an505";

void board_init(void) {
    UART_BAUDDIV = (CLOCK_HZ + BAUD / 2) / BAUD;
    UART_CTRL = UART_TX | UART_RX | UART_RX_INTERRUPT_ON;
    (void)UART_DATA; /* drops a stray byte; and QEMU listens only from the first read on */
    start_cycle_counter();
}

int board_read(void) {
    sleep_until(&UART_STATE, UART_RX, UART_RX_IRQ);
    UART_INTCLEAR = UART_RX; /* first, since reading DATA lets the next byte raise it */
    return (uint8_t)UART_DATA;
}

void board_write(uint8_t byte) {
    while (UART_STATE & UART_TX) {
    }
    UART_DATA = byte;
}

uint32_t board_cycles(void) {
    return DWT_CYCCNT;
}

void board_trigger(bool high) {
    GPIO0_DATAOUT = (GPIO0_DATAOUT & ~TRIGGER_PIN) | (high ? TRIGGER_PIN : 0);
    GPIO0_OUTENSET = TRIGGER_PIN;
}

bool board_random(uint8_t *out, size_t size) {
    (void)out;
    (void)size;
    return false;
}
