#include "stream/io.h"

#include "bytes.h"

bool saber_yield(saber_stream *stream) {
    if (!stream->failed && stream->io->yield) {
        stream->failed = stream->io->yield(stream->io->user);
    }
    return !stream->failed;
}

/* Here and below, the buffer is wiped because it may have held a secret. */
void saber_read_key(saber_stream *stream, uint8_t *out, size_t offset, size_t lanes) {
    const size_t size = lanes * SABER_LANE_BYTES;

    if (stream->key) {
        saber_copy(out, stream->key + offset, size);
        return;
    }
    saber_wipe_lanes(out, size);
    if (!stream->failed) {
        stream->failed = stream->io->read_key(stream->io->user, offset, out, size);
    }
}

void saber_read_next_of_key(saber_source *source, uint8_t *out, size_t lanes) {
    saber_key_source *const key = (saber_key_source *)source;
    const size_t offset = key->offset;

    key->offset += lanes * SABER_LANE_BYTES;
    saber_read_key(key->stream, out, offset, lanes);
}

void saber_read_wire(saber_source *source, uint8_t *out, size_t lanes) {
    saber_stream *const stream = ((saber_wire_source *)source)->stream;

    saber_wipe_lanes(out, lanes * SABER_LANE_BYTES);
    if (!stream->failed) {
        stream->failed = stream->io->receive(stream->io->user, out, lanes * SABER_LANE_BYTES);
    }
    saber_absorb(&stream->call.hash, out, lanes);
}

void saber_send(saber_stream *stream, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size && !stream->failed; at += SABER_SEED_BYTES) {
        stream->failed = stream->io->send(stream->io->user, bytes + at, SABER_SEED_BYTES);
    }
}
