/* H of a ciphertext or public key that is being made, and so while the XOF of A is under way. The
 * call's one saber_hash serves both, and this one has the other state. */
#ifndef SABER_STREAM_DIGEST_H
#define SABER_STREAM_DIGEST_H

#include "stream/stream.h"

/* Exchanges the hash under way with the other. Every step switches back before it returns. */
void saber_switch_hash(saber_stream *stream);

void saber_start_digest(saber_stream *stream);
void saber_add_to_digest(saber_stream *stream, const uint8_t *bytes, size_t size);
void saber_end_digest(saber_stream *stream, uint8_t out[SABER_SEED_BYTES]);

#endif
