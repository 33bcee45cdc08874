/* STM32F405 and F407: 16 MHz from the internal oscillator, so that flash needs no wait state and no
 * board's crystal matters. USART2 sends on PA2 and receives on PA3. */
#include "board.h"

#include "cores/cortex_m.h"

#define RCC_CR REGISTER(0x40023800)
#define RCC_PLLCFGR REGISTER(0x40023804)
#define RCC_AHB1ENR REGISTER(0x40023830)
#define RCC_AHB2ENR REGISTER(0x40023834)
#define RCC_APB1ENR REGISTER(0x40023840)
#define PLL_ON BIT(24)
#define PLL_READY BIT(25)
#define PLL_RESERVED BIT(29)
/* 16 MHz / M * N / Q, with M = 8, N = 96 and Q = 4 */
#define PLL_48_MHZ (8U | 96U << 6 | 4U << 24)
#define AHB1_GPIOA BIT(0)
#define AHB2_RNG BIT(6)
#define APB1_USART2 BIT(17)

#define GPIOA_MODER REGISTER(0x40020000)
#define GPIOA_PUPDR REGISTER(0x4002000C)
#define GPIOA_BSRR REGISTER(0x40020018)
#define GPIOA_AFRL REGISTER(0x40020020)
#define MODE_OUTPUT(pin) (1U << 2 * (pin))
#define MODE_ALTERNATE(pin) (2U << 2 * (pin))
#define PULL_UP(pin) (1U << 2 * (pin))
#define FUNCTION_USART(pin) (7U << 4 * (pin))

#define USART_SR REGISTER(0x40004400)
#define USART_DR REGISTER(0x40004404)
#define USART_BRR REGISTER(0x40004408)
#define USART_CR1 REGISTER(0x4000440C)
#define USART_RXNE BIT(5)
#define USART_TXE BIT(7)
#define USART_RE BIT(2)
#define USART_TE BIT(3)
#define USART_RXNEIE BIT(5)
#define USART_UE BIT(13)

#define RNG_CR REGISTER(0x50060800)
#define RNG_SR REGISTER(0x50060804)
#define RNG_DR REGISTER(0x50060808)
#define RNG_ENABLE BIT(2)
#define RNG_READY BIT(0)
#define RNG_ERRORS (BIT(1) | BIT(2) | BIT(5) | BIT(6)) /* of clock and seed, now and earlier */

#define DBGMCU_CR REGISTER(0xE0042004)
#define DEBUG_IN_SLEEP BIT(0)

enum { CLOCK_HZ = 16000000, BAUD = 115200, TX_PIN = 2, RX_PIN = 3, USART_IRQ = 38 };
enum { TRIGGER_PIN = 1 };
enum { TRIES = 1 << 16 }; /* over 10 ms; the PLL locks in 0.3 ms */

const char board_name[] = "stm32f4";

static void enable_clock(volatile uint32_t *enable, uint32_t device) {
    *enable |= device;
    (void)*enable; /* the device needs two bus cycles before its first access */
}

void board_init(void) {
    enable_clock(&RCC_AHB1ENR, AHB1_GPIOA);
    enable_clock(&RCC_APB1ENR, APB1_USART2);
    GPIOA_AFRL |= FUNCTION_USART(TX_PIN) | FUNCTION_USART(RX_PIN);
    GPIOA_PUPDR |= PULL_UP(RX_PIN);
    GPIOA_MODER |= MODE_ALTERNATE(TX_PIN) | MODE_ALTERNATE(RX_PIN);
    USART_BRR = (CLOCK_HZ + BAUD / 2) / BAUD;
    USART_CR1 = USART_UE | USART_TE | USART_RE | USART_RXNEIE;

    DBGMCU_CR |= DEBUG_IN_SLEEP; /* or a probe may fail to attach while board_read sleeps */
    start_cycle_counter();
}

int board_read(void) {
    sleep_until(&USART_SR, USART_RXNE, USART_IRQ);
    return (uint8_t)USART_DR;
}

void board_write(uint8_t byte) {
    while (!(USART_SR & USART_TXE)) {
    }
    USART_DR = byte;
}

uint32_t board_cycles(void) {
    return DWT_CYCCNT;
}

void board_trigger(bool high) {
    GPIOA_MODER |= MODE_OUTPUT(TRIGGER_PIN);
    GPIOA_BSRR = BIT(high ? TRIGGER_PIN : 16 + TRIGGER_PIN);
}

static bool start_generator(void) {
    if (!(RCC_CR & PLL_ON)) {
        RCC_PLLCFGR = PLL_RESERVED | PLL_48_MHZ;
        RCC_CR |= PLL_ON;
    }
    if (!wait_for(&RCC_CR, PLL_READY, TRIES)) {
        return false;
    }
    enable_clock(&RCC_AHB2ENR, AHB2_RNG);
    RNG_SR = 0;
    RNG_CR = RNG_ENABLE;
    return true;
}

static bool draw(uint32_t *word) {
    const bool ready = wait_for(&RNG_SR, RNG_READY, TRIES) && !(RNG_SR & RNG_ERRORS);

    *word = RNG_DR;
    return ready;
}

/* The generator's first word is only compared, and a word that repeats means that it is stuck. */
bool board_random(uint8_t *out, size_t size) {
    uint32_t word = 0;
    bool sound = start_generator() && draw(&word);

    for (size_t i = 0; sound && i < size; i++) {
        if (i % 4 == 0) {
            const uint32_t previous = word;
            sound = draw(&word) && word != previous;
        }
        out[i] = (uint8_t)(word >> 8 * (i % 4));
    }
    RNG_CR = 0;
    return sound;
}
