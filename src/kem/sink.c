#include "kem/sink.h"

#include "bytes.h"

void saber_put_in_memory(saber_sink *sink, const uint8_t *bytes, size_t size) {
    saber_writer *const writer = (saber_writer *)sink;

    writer->next += size;
    saber_copy(writer->next - size, bytes, size);
}

void saber_put_to_comparison(saber_sink *sink, const uint8_t *bytes, size_t size) {
    saber_comparer *const comparer = (saber_comparer *)sink;

    comparer->difference |= saber_difference(comparer->expected, bytes, size);
    comparer->expected += size;
}
