#ifndef FOLD_H
#define FOLD_H

#include <stdint.h>

/* Adds one event to the digest of a trace. */
static inline void fold(uint64_t *digest, uint64_t address, uint64_t detail) {
    *digest = (*digest ^ address ^ detail << 32) * 0x9E3779B97F4A7C15U;
    *digest ^= *digest >> 29;
}

#endif
