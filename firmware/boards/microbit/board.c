/* nRF51822 on a BBC micro:bit v1: 16 MHz from the crystal, the UART on the USB port. */
#include "board.h"

#include "cores/cortex_m.h"

#define CLOCK_HFCLKSTART REGISTER(0x40000000)
#define CLOCK_HFCLKSTARTED REGISTER(0x40000100)
#define CLOCK_HFCLKSTAT REGISTER(0x4000040C)
#define CLOCK_RUNNING BIT(16)

#define UART_STARTRX REGISTER(0x40002000)
#define UART_STARTTX REGISTER(0x40002008)
#define UART_RXDRDY REGISTER(0x40002108)
#define UART_TXDRDY REGISTER(0x4000211C)
#define UART_INTENSET REGISTER(0x40002304)
#define UART_ENABLE REGISTER(0x40002500)
#define UART_PSELTXD REGISTER(0x4000250C)
#define UART_PSELRXD REGISTER(0x40002514)
#define UART_RXD REGISTER(0x40002518)
#define UART_TXD REGISTER(0x4000251C)
#define UART_BAUDRATE REGISTER(0x40002524)
#define UART_RXDRDY_INTERRUPT BIT(2)
enum { UART_ON = 4, UART_115200 = 0x01D7E000, UART_IRQ = 2, TX_PIN = 24, RX_PIN = 25 };

#define TIMER_START REGISTER(0x40008000)
#define TIMER_CAPTURE REGISTER(0x40008040)
#define TIMER_BITMODE REGISTER(0x40008508)
#define TIMER_PRESCALER REGISTER(0x40008510)
#define TIMER_CC REGISTER(0x40008540)
enum { TIMER_32_BITS = 3 };

#define RNG_START REGISTER(0x4000D000)
#define RNG_STOP REGISTER(0x4000D004)
#define RNG_VALRDY REGISTER(0x4000D100)
#define RNG_CONFIG REGISTER(0x4000D504)
#define RNG_VALUE REGISTER(0x4000D508)
#define RNG_REMOVE_BIAS BIT(0)

#define GPIO_OUTSET REGISTER(0x50000508)
#define GPIO_OUTCLR REGISTER(0x5000050C)
#define GPIO_PIN_CNF(pin) REGISTER(0x50000700 + 4 * (pin))
enum { PIN_OUTPUT = 3, PIN_INPUT_PULLED_UP = 12 };
enum { TRIGGER_PIN = 3 }; /* ring 0 of the edge connector */

/* Either event takes about 1 ms, but an emulator on a busy host can be far slower. */
enum { TRIES = 1 << 23 };

const char board_name[] = "microbit";

void board_init(void) {
    CLOCK_HFCLKSTART = 1;
    wait_for(&CLOCK_HFCLKSTARTED, 1, TRIES);

    GPIO_OUTSET = BIT(TX_PIN);
    GPIO_PIN_CNF(TX_PIN) = PIN_OUTPUT;
    GPIO_PIN_CNF(RX_PIN) = PIN_INPUT_PULLED_UP;
    UART_PSELTXD = TX_PIN;
    UART_PSELRXD = RX_PIN;
    UART_BAUDRATE = UART_115200;
    UART_ENABLE = UART_ON;
    UART_INTENSET = UART_RXDRDY_INTERRUPT;
    UART_STARTRX = 1;
    UART_STARTTX = 1;

    /* The nRF51 has neither SysTick nor DWT. Undivided, TIMER0 counts the core's clock. */
    TIMER_BITMODE = TIMER_32_BITS;
    TIMER_PRESCALER = 0;
    TIMER_START = 1;
}

int board_read(void) {
    sleep_until(&UART_RXDRDY, 1, UART_IRQ);
    UART_RXDRDY = 0; /* first, since reading RXD raises the next byte's event */
    return (uint8_t)UART_RXD;
}

void board_write(uint8_t byte) {
    UART_TXDRDY = 0;
    UART_TXD = byte;
    while (!UART_TXDRDY) {
    }
}

uint32_t board_cycles(void) {
    TIMER_CAPTURE = 1;
    /* QEMU's timer follows the host's time, and its clock controller never says that it runs. */
    return CLOCK_HFCLKSTAT & CLOCK_RUNNING ? TIMER_CC : 0;
}

void board_trigger(bool high) {
    GPIO_PIN_CNF(TRIGGER_PIN) = PIN_OUTPUT;
    *(high ? &GPIO_OUTSET : &GPIO_OUTCLR) = BIT(TRIGGER_PIN);
}

bool board_random(uint8_t *out, size_t size) {
    bool sound = true;

    RNG_CONFIG = RNG_REMOVE_BIAS;
    RNG_VALRDY = 0;
    RNG_START = 1;
    for (size_t i = 0; sound && i < size; i++) {
        sound = wait_for(&RNG_VALRDY, 1, TRIES);
        out[i] = (uint8_t)RNG_VALUE;
        RNG_VALRDY = 0; /* last, so that no byte is read twice */
    }
    RNG_STOP = 1;
    return sound;
}
