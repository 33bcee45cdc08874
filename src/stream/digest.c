#include "stream/digest.h"

#include "stream/io.h"

SABER_NOINLINE void saber_switch_hash(saber_stream *stream) {
    saber_hash *const hash = &stream->call.hash;
    saber_lane *const state = hash->state;
    const uint8_t rate = hash->rate, position = hash->position;

    hash->state = stream->other_state;
    hash->rate = stream->other_rate;
    hash->position = stream->other_position;
    stream->other_state = state;
    stream->other_rate = rate;
    stream->other_position = position;
}

void saber_start_digest(saber_stream *stream) {
    saber_switch_hash(stream);
    saber_start_h(&stream->call.hash);
    saber_switch_hash(stream);
}

void saber_add_to_digest(saber_stream *stream, const uint8_t *bytes, size_t size) {
    if (saber_yield(stream)) {
        saber_switch_hash(stream);
        saber_absorb(&stream->call.hash, bytes, size / SABER_LANE_BYTES);
        saber_switch_hash(stream);
    }
}

void saber_end_digest(saber_stream *stream, uint8_t out[SABER_SEED_BYTES]) {
    saber_switch_hash(stream);
    saber_end_h(&stream->call.hash, out);
    saber_switch_hash(stream);
}
