#include "source.h"

#include "bytes.h"

void saber_source_read(saber_source *source, uint8_t *out, size_t lanes) {
    const size_t streamed = lanes < source->streamed ? lanes : source->streamed;

    if (streamed < lanes) {
        const size_t size = (lanes - streamed) * SABER_LANE_BYTES;
        saber_copy(out + streamed * SABER_LANE_BYTES, source->bytes, size);
        source->bytes += size;
    }
    source->streamed -= streamed;
    saber_xof_read(source->sponge, out, streamed); /* last, so that this frame is gone under it */
}
