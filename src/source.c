#include "source.h"

#include "bytes.h"

void saber_read_memory(saber_source *source, uint8_t *out, size_t lanes) {
    const uint8_t *const next = source->next;

    source->next += lanes * SABER_LANE_BYTES;
    saber_copy(out, next, lanes * SABER_LANE_BYTES);
}
