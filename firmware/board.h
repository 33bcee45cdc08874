/* All that a program asks of a board. Each folder in boards/ supplies it. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

extern const char board_name[];

/* Sets up the clock and the UART, for 115,200 baud, 8N1. It runs before main. */
void board_init(void);

int board_read(void); /* waits for a byte */
void board_write(uint8_t byte);

/* A running count of the core's cycles. It stays 0 under an emulator, where no count is true. */
uint32_t board_cycles(void);

/* From a hardware generator. False if there is none, or if it failed. */
bool board_random(uint8_t *out, size_t size);

/* Drives a pin for a scope. Only the masked test port needs it. */
void board_trigger(bool high);

#endif
