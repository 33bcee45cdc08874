/* What the steps of one streamed call share. It lies on the stack, and holds nothing secret.
 *
 * The workspace begins as call.h says. Behind K and r it holds one sum, the secret, the scratch,
 * seedA, and the other state of the hash. The seed's calls have more there: see kem.h. */
#ifndef SABER_STREAM_STREAM_H
#define SABER_STREAM_STREAM_H

#include "kem/call.h"
#include "saber/stream.h"

typedef enum {
    SABER_STREAM_LEAST,  /* holds one polynomial of the secret, sampled anew for each product */
    SABER_STREAM_FASTER, /* holds them all */
    SABER_STREAM_SEED    /* that, and a saber_seed_tail */
} saber_stream_layout;

typedef struct {
    uint8_t layout; /* a saber_stream_layout */
    bool failed;    /* a callback has: the steps that remain do next to nothing */
    uint8_t other_rate, other_position; /* with other_state: see digest.h */
    saber_lane *other_state;
    const saber_io *io;
    const uint8_t *key;    /* null if io reads it */
    saber_product product; /* the one under way */
    saber_call call;
} saber_stream;

SABER_INLINE bool saber_holds_secret(const saber_stream *stream) {
    return stream->layout != SABER_STREAM_LEAST;
}

SABER_INLINE saber_coef *saber_stream_sum(const saber_stream *stream) {
    return stream->product.sum;
}

SABER_INLINE saber_kr *saber_stream_kr(const saber_stream *stream) {
    return (saber_kr *)stream->product.sum - 1;
}

/* At least SABER_CHUNK_BYTES, which are free between products. */
SABER_INLINE uint8_t *saber_stream_temp(const saber_stream *stream) {
    return stream->product.scratch;
}

/* Where polynomial j of the secret lies while it is needed. */
SABER_INLINE saber_nibbles *saber_stream_secret(const saber_stream *stream, size_t j) {
    return (void *)((uint8_t *)(saber_stream_sum(stream) + SABER_N) +
                    (saber_holds_secret(stream) ? j * SABER_NIBBLES_BYTES : 0));
}

/* The end of the scratch, unless it must last: for an indexed matrix, or the seed's calls. */
SABER_INLINE uint8_t *saber_stream_seed_a(const saber_stream *stream) {
    return (uint8_t *)stream->other_state - SABER_SEED_BYTES;
}

#endif
