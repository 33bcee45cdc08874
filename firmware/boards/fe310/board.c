/* SiFive FE310-G002 on a HiFive1 Rev B: 16 MHz from the crystal, UART0 on the USB port. */
#include "board.h"

#include "cores/riscv.h"
#include "mmio.h"

#define PLIC_PRIORITY(source) REGISTER(0x0C000000 + 4 * (source))
#define PLIC_ENABLE(word) REGISTER(0x0C002000 + 4 * (word))
#define PLIC_THRESHOLD REGISTER(0x0C200000)
#define PLIC_CLAIM REGISTER(0x0C200004)

#define PRCI_HFROSCCFG REGISTER(0x10008000)
#define PRCI_HFXOSCCFG REGISTER(0x10008004)
#define PRCI_PLLCFG REGISTER(0x10008008)
#define PRCI_PLLOUTDIV REGISTER(0x1000800C)
#define OSCILLATOR_ENABLE BIT(30)
#define OSCILLATOR_READY BIT(31)
#define PLL_SELECT BIT(16)
#define PLL_FROM_CRYSTAL BIT(17)
#define PLL_BYPASS BIT(18)
#define PLL_UNDIVIDED BIT(8)

#define GPIO_OUTPUT_EN REGISTER(0x10012008)
#define GPIO_OUTPUT_VAL REGISTER(0x1001200C)
#define GPIO_IOF_EN REGISTER(0x10012038)
#define GPIO_IOF_SEL REGISTER(0x1001203C)
#define UART_PINS (BIT(16) | BIT(17))
#define TRIGGER_PIN BIT(18) /* 2 on the header */

#define UART_TXDATA REGISTER(0x10013000)
#define UART_RXDATA REGISTER(0x10013004)
#define UART_TXCTRL REGISTER(0x10013008)
#define UART_RXCTRL REGISTER(0x1001300C)
#define UART_IE REGISTER(0x10013010)
#define UART_DIV REGISTER(0x10013018)
#define UART_ENABLE BIT(0)
#define UART_RX_WATERMARK BIT(1)
#define UART_FULL BIT(31)
#define UART_EMPTY BIT(31)

#define QSPI_SCKDIV REGISTER(0x10014000)
#define QSPI_FCTRL REGISTER(0x10014060)
#define QSPI_MAPPED BIT(0)

enum { CLOCK_HZ = 16000000, BAUD = 115200, UART_SOURCE = 3, OSCILLATOR_TRIES = 1 << 20 };

const char board_name[] = "fe310";

static void start_oscillator(volatile uint32_t *config) {
    *config |= OSCILLATOR_ENABLE;
    wait_for(config, OSCILLATOR_READY, OSCILLATOR_TRIES);
}

static void start_clock(void) {
    /* The ring oscillator drives the core while the PLL's path changes. */
    start_oscillator(&PRCI_HFROSCCFG);
    PRCI_PLLCFG &= ~PLL_SELECT;
    start_oscillator(&PRCI_HFXOSCCFG);
    PRCI_PLLCFG |= PLL_FROM_CRYSTAL | PLL_BYPASS;
    PRCI_PLLOUTDIV = PLL_UNDIVIDED;
    PRCI_PLLCFG |= PLL_SELECT;
    QSPI_SCKDIV = 0; /* flash at half the core's clock, the fastest it goes */
}

void board_init(void) {
    start_clock();
    UART_DIV = (CLOCK_HZ + BAUD / 2) / BAUD - 1;
    UART_TXCTRL = UART_ENABLE;
    UART_RXCTRL = UART_ENABLE;
    GPIO_IOF_SEL &= ~UART_PINS;
    GPIO_IOF_EN |= UART_PINS;

    UART_IE = UART_RX_WATERMARK;
    PLIC_PRIORITY(UART_SOURCE) = 1;
    PLIC_ENABLE(0) = BIT(UART_SOURCE);
    PLIC_ENABLE(1) = 0;
    PLIC_THRESHOLD = 0;
}

int board_read(void) {
    for (;;) {
        const uint32_t received = UART_RXDATA;
        if (!(received & UART_EMPTY)) {
            return (uint8_t)received;
        }
        __asm__ volatile("wfi");
        const uint32_t source = PLIC_CLAIM;
        PLIC_CLAIM = source;
    }
}

void board_write(uint8_t byte) {
    while (UART_TXDATA & UART_FULL) {
    }
    UART_TXDATA = byte;
}

uint32_t board_cycles(void) {
    /* Real code runs through the flash controller. QEMU has none, and reads it as 0. */
    return QSPI_FCTRL & QSPI_MAPPED ? riscv_cycles() : 0;
}

void board_trigger(bool high) {
    GPIO_OUTPUT_VAL = (GPIO_OUTPUT_VAL & ~TRIGGER_PIN) | (high ? TRIGGER_PIN : 0);
    GPIO_OUTPUT_EN |= TRIGGER_PIN;
}

/* The FE310 has no generator. */
bool board_random(uint8_t *out, size_t size) {
    (void)out;
    (void)size;
    return false;
}
