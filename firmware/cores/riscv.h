#ifndef RISCV_H
#define RISCV_H

#include <stdint.h>

uint32_t riscv_cycles(void); /* the low half of mcycle */

#endif
