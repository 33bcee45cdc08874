/* src/bytes.c, with contracts for two loops that run over whole keys. The case here checks each
 * against its function, at every size that it allows; others take it for the function. */
#include "unknown.h"

/* Pieces of a polynomial; then cm, a packed polynomial and the public keys. */
#define LARGER_SIZES 128, 192, 320, 672, 992, 1312
#define IS_PROVED(size) ((size % 8 == 0 && size <= 104) || size \in{LARGER_SIZES})

/*@ requires IS_PROVED(size) && \valid((char *)out + (0 .. size - 1));
    requires \valid_read((char *)in + (0 .. size - 1));
    requires \initialized((char *)in + (0 .. size - 1));
    assigns ((char *)out)[0 .. size - 1] \from \nothing;
    ensures \initialized((char *)out + (0 .. size - 1)); */
void saber_copy(void *out, const void *in, size_t size);

/*@ requires IS_PROVED(size) && size <= SABER_P_POLY_BYTES;
    requires \valid_read(a + (0 .. size - 1)) && \initialized(a + (0 .. size - 1));
    requires \valid_read(b + (0 .. size - 1)) && \initialized(b + (0 .. size - 1));
    assigns \result \from \nothing; */
uint32_t saber_difference(const uint8_t *a, const uint8_t *b, size_t size);

#include "../../src/bytes.c"

static void copy_and_compare(size_t size) {
    saber_copy(malloc(size), unknown(size), size);
    if (size <= SABER_P_POLY_BYTES) {
        (void)saber_difference(unknown(size), unknown(size), size);
    }
}

void check_loops(void) {
    static const size_t larger[] = {LARGER_SIZES};

    for (size_t size = 0; size <= 104; size += 8) {
        copy_and_compare(size);
    }
    for (size_t i = 0; i < sizeof larger / sizeof *larger; i++) {
        copy_and_compare(larger[i]);
    }
}
