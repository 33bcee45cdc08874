/* The caller's callbacks. Once one has failed, no other is made. */
#ifndef SABER_STREAM_IO_H
#define SABER_STREAM_IO_H

#include "stream/stream.h"

/* False if the call is to stop. */
bool saber_yield(saber_stream *stream);

/* `out` is aligned as a lane is. */
void saber_read_key(saber_stream *stream, uint8_t *out, size_t offset, size_t lanes);

/* The size is a multiple of SABER_SEED_BYTES. */
void saber_send(saber_stream *stream, const uint8_t *bytes, size_t size);

typedef struct {
    saber_source source;
    saber_stream *stream;
} saber_wire_source;

typedef struct {
    saber_source source;
    saber_stream *stream;
    size_t offset;
} saber_key_source;

saber_reader saber_read_wire, saber_read_next_of_key;

/* All that it gives, the call's hash absorbs too. */
SABER_INLINE saber_wire_source saber_from_wire(saber_stream *stream) {
    return (saber_wire_source){{saber_read_wire, NULL}, stream};
}

SABER_INLINE saber_key_source saber_from_key(saber_stream *stream, size_t offset) {
    return (saber_key_source){{saber_read_next_of_key, NULL}, stream, offset};
}

#endif
