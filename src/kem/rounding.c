#include "kem/rounding.h"

#include "bytes.h"

/* Not inlined, to spare flash where the library is one file. */
SABER_NOINLINE void saber_put_rounded(saber_call *call, saber_sink *sink, saber_coef *poly,
                                      saber_rounding rounding) {
    saber_packer *const pack = call->ctx->profile->codec->pack;
    const unsigned width = rounding.width;
    uint8_t *packed = (uint8_t *)poly;

    saber_assert(width == 3 || width == 4 || width == 6 || width == SABER_P_BITS);
    for (const saber_coef *chunk = poly; chunk != poly + SABER_N; chunk += SABER_CHUNK) {
        pack(packed, chunk, width, rounding.shift, rounding.addend, &call->hash.mark);
        packed += (size_t)width * SABER_LANE_BYTES;
    }
    sink->put(sink, (uint8_t *)poly, (size_t)(packed - (uint8_t *)poly));
}

/* Modulo 1024 that flips bit 9, of two coefficients at a time. It needs no mark, since the product
 * that made v went deeper. */
void saber_subtract_message(saber_coef *v, const uint8_t m[SABER_SEED_BYTES]) {
    const union { /* the word with 512 in either half, in this core's byte order */
        uint16_t coefs[2];
        uint32_t word;
    } one = {{1, 0}};
    const unsigned first = one.word == 1 ? 9 : 25, second = 9 + 25 - first;
    saber_word *two = (void *)v;

    for (const uint8_t *end = m + SABER_SEED_BYTES; m != end; m++) {
        const uint32_t even = *m, odd = even >> 1, both = even << first | odd << second;
        SABER_UNROLL
        for (unsigned bit = 0; bit < 8; bit += 2) {
            *two++ ^= both >> bit & (1U << first | 1U << second);
        }
    }
}

/* From eight coefficients of v, and the t_bits bytes that hold eight fields of cm. */
SABER_INLINE uint8_t recover_byte(const saber_coef *v, const uint8_t *cm, unsigned t_bits,
                                  uint32_t h2) {
    /* Two loads reach four fields each, and may begin before them. Later fields fall above bit 9,
     * so they need no mask. Each result enters at bit 9, and the eight end in bits 2 to 9. */
    const unsigned reach = (t_bits + 1) / 2;
    const uint32_t halves[2] = {saber_load32(cm + reach - 4) >> (32 - 8 * reach),
                                saber_load32(cm + t_bits - 4) >> (32 - 4 * t_bits)};
    uint32_t byte = 0;

    SABER_UNROLL
    for (unsigned half = 0; half < 2; half++) {
        uint32_t fields = halves[half];
        SABER_UNROLL
        for (unsigned k = 0; k < 4; k++, fields >>= t_bits) {
            byte = byte >> 1 | ((*v++ - (fields << (SABER_P_BITS - t_bits)) + h2) & 512);
        }
    }
    return (uint8_t)(byte >> 2);
}

void saber_recover_message(const saber_params *params, uint8_t m[SABER_SEED_BYTES],
                           const saber_coef *v, saber_source *cm, uint8_t *temp,
                           saber_watermark *mark) {
    const unsigned t_bits = params->t_bits, h2 = saber_rounding_of_m(params).addend;

    saber_mark_stack(mark, 0);
    for (size_t chunk = 0; chunk < SABER_CHUNKS; chunk++) {
        const uint8_t *fields = saber_source_view(cm, temp + SABER_LANE_BYTES, t_bits);
        for (const uint8_t *end = m + SABER_CHUNK / 8; m != end; v += 8, fields += t_bits) {
            *m++ = recover_byte(v, fields, t_bits, h2);
        }
    }
}
