/* Products by a secret, one sum at a time. Each begins with a yield. */
#ifndef SABER_STREAM_PRODUCTS_H
#define SABER_STREAM_PRODUCTS_H

#include "kem/expand.h"
#include "stream/io.h"

/* The public operands of the products to come. */
SABER_INLINE void saber_multiply_from(saber_stream *stream, saber_source *source, uint8_t width) {
    stream->product.source = source;
    stream->product.width = width;
}

/* Adds to the sum the next public operand times s. Term 0 begins the sum. */
void saber_add_term(saber_stream *stream, unsigned term, const saber_nibbles *s);

/* Turns the sum into coefficients. */
saber_coef *saber_end_sum(saber_stream *stream);

/* Each ends the sum, and rounds it: b or b' is packed in place, and cm, whose size it gives, to
 * `out`, which may be the sum. */
const uint8_t *saber_round_to_b(saber_stream *stream);
size_t saber_round_to_cm(saber_stream *stream, uint8_t *out, const uint8_t m[SABER_SEED_BYTES]);

/* The same for m, with the cm that follows b' on the wire. It waits in the other state's place. */
void saber_round_to_m(saber_stream *stream, uint8_t m[SABER_SEED_BYTES]);

/* Samples all of Secret(seed) into its place, in a stream that holds its secret. */
void saber_hold_secret(saber_stream *stream, const uint8_t seed[SABER_SEED_BYTES], bool gapped);

/* Starts the call's XOF on r, and skips to polynomial j of s' = Secret(r). */
void saber_seek_secret(saber_call *call, const uint8_t r[SABER_SEED_BYTES], unsigned j);

/* Starts the digest with b' = (A s' + h1) >> 3, and may send it. seedA is in its place,
 * and so is s' if the stream holds its secret, or else r. */
void saber_make_b_prime(saber_stream *stream, bool sends);

#endif
