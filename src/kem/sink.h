/* Where a key or a ciphertext goes, piece by piece and in order. */
#ifndef SABER_SINK_H
#define SABER_SINK_H

#include "types.h"

/* The size is a multiple of a lane. Each kind of sink is a struct that begins with this one. */
typedef struct saber_sink saber_sink;
typedef void saber_putter(saber_sink *sink, const uint8_t *bytes, size_t size);
struct saber_sink {
    saber_putter *put;
};

/* Writes the bytes to memory. */
typedef struct {
    saber_sink sink;
    uint8_t *next;
} saber_writer;

/* Compares them with others, so that Decaps needs no room for a second ciphertext. */
typedef struct {
    saber_sink sink;
    const uint8_t *expected;
    uint32_t difference; /* secret; zero while all have been equal */
} saber_comparer;

saber_putter saber_put_in_memory, saber_put_to_comparison;

SABER_INLINE saber_writer saber_write_to(uint8_t *out) {
    return (saber_writer){{saber_put_in_memory}, out};
}

SABER_INLINE saber_comparer saber_compare_with(const uint8_t *expected) {
    return (saber_comparer){{saber_put_to_comparison}, expected, 0};
}

#endif
