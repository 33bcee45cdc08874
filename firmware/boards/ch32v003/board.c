/* WCH CH32V003: 24 MHz from its own oscillator, USART1 sending on PD5 and receiving on PD6. */
#include "board.h"

#include "mmio.h"

#define RCC_CFGR0 REGISTER(0x40021004)
#define RCC_APB2PCENR REGISTER(0x40021018)
#define CLOCK_OF_GPIOD BIT(5)
#define CLOCK_OF_USART1 BIT(14)

#define GPIOD_CFGLR REGISTER(0x40011400)
#define PD5(mode) ((uint32_t)(mode) << 20)
#define ALTERNATE_OUTPUT 9

#define USART_STATR REGISTER(0x40013800)
#define USART_DATAR REGISTER(0x40013804)
#define USART_BRR REGISTER(0x40013808)
#define USART_CTLR1 REGISTER(0x4001380C)
#define USART_RECEIVED BIT(5)
#define USART_CAN_SEND BIT(7)
#define USART_ENABLE (BIT(13) | BIT(3) | BIT(2))

enum { CLOCK_HZ = 24000000, BAUD = 115200 };

const char board_name[] = "ch32v003";

void board_init(void) {
    RCC_CFGR0 = 0; /* the oscillator, undivided */
    RCC_APB2PCENR |= CLOCK_OF_GPIOD | CLOCK_OF_USART1;
    GPIOD_CFGLR = (GPIOD_CFGLR & ~PD5(15)) | PD5(ALTERNATE_OUTPUT);
    USART_BRR = (CLOCK_HZ + BAUD / 2) / BAUD;
    USART_CTLR1 = USART_ENABLE;
}

int board_read(void) {
    while (!(USART_STATR & USART_RECEIVED)) {
    }
    return (uint8_t)USART_DATAR;
}

void board_write(uint8_t byte) {
    while (!(USART_STATR & USART_CAN_SEND)) {
    }
    USART_DATAR = byte;
}

/* The core has no counter of cycles, and the chip no generator. */
uint32_t board_cycles(void) {
    return 0;
}

bool board_random(uint8_t *out, size_t size) {
    (void)out;
    (void)size;
    return false;
}
