/* Unknown values, and buffers of exact size. Eva knows the first few by their contracts alone. */
#ifndef PROOFS_UNKNOWN_H
#define PROOFS_UNKNOWN_H

#include <stdlib.h>

#include "source.h"

/*@ assigns \result \from low, high;
    ensures low <= \result <= high; */
int32_t any(int32_t low, int32_t high);

/*@ requires condition != 0;
    assigns \nothing; */
void holds(bool condition);

/*@ requires \valid_read((const char *)in + (0 .. size - 1));
    requires \initialized((const char *)in + (0 .. size - 1));
    assigns \nothing; */
void reads(const void *in, size_t size);

/*@ requires \valid((char *)out + (0 .. size - 1));
    assigns ((char *)out)[0 .. size - 1] \from \nothing;
    ensures \initialized((char *)out + (0 .. size - 1)); */
void writes(void *out, size_t size);

static inline void *unknown(size_t size) {
    void *const bytes = malloc(size);

    writes(bytes, size);
    return bytes;
}

/* What a multiplier takes from its source in each read. Only the schoolbook makes sixteen. */
static inline size_t lanes_of_read(const saber_multiplier *multiplier, size_t i, size_t width) {
    const size_t bits = (multiplier == &saber_mul_schoolbook ? 16 : SABER_CHUNK) * width;

    return ((i + 1) * bits + 63) / 64 - (i * bits + 63) / 64;
}

#endif
