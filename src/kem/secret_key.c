#include "kem/secret_key.h"

#include "bytes.h"

/* Eight coefficients take `width` bytes of the key. At 4 bits those are the nibbles themselves. At
 * 13 bits they go in pairs, of which four loads or stores each reach one. */
enum { WORDS = SABER_N / 8, PAIR_BITS = 2 * SABER_Q_BITS };
enum { PAIR_NIBBLES = 0xF | 0xF << SABER_Q_BITS, PAIR_SIGNS = 8 | 8 << SABER_Q_BITS };
enum { NIBBLE_GAP = SABER_Q_BITS - 4, EACH_NIBBLE = 0x11111111 };

/* The pair of fields whose low nibbles are those of `pair`, extended with their signs. Shifts of
 * the signs would do, but clang makes those a multiplication. */
SABER_INLINE uint32_t extend_pair(uint32_t pair) {
    const uint32_t tops = PAIR_SIGNS << NIBBLE_GAP;
    return (((pair & PAIR_NIBBLES) ^ PAIR_SIGNS) + (tops - PAIR_SIGNS)) ^ tops;
}

SABER_INLINE void widen(uint8_t *out, uint32_t nibbles) {
    uint32_t pairs[4];

    SABER_UNROLL
    for (unsigned i = 0; i < 4; i++) {
        const uint32_t two = nibbles >> 8 * i & 0xFF;
        pairs[i] = extend_pair(saber_barrier(two) | two << NIBBLE_GAP); /* not times 513 */
    }
    SABER_UNROLL
    for (unsigned i = 0; i < 3; i++) {
        const size_t gone = saber_times(i, 6);
        saber_store32(out + 4 * (size_t)i, pairs[i] >> gone | pairs[i + 1] << (PAIR_BITS - gone));
    }
    out[12] = (uint8_t)(pairs[3] >> 18);
}

/* `excess` is left as it was only if every field fits its nibble. */
SABER_INLINE uint32_t narrow(const uint8_t *in, uint32_t *excess) {
    uint32_t nibbles = 0, lost = 0;

    SABER_UNROLL
    for (unsigned i = 0; i < 4; i++) {
        const uint32_t pair = saber_load32(in + 3 * (size_t)i) >> 2 * i, two = pair & PAIR_NIBBLES;
        lost |= pair ^ extend_pair(pair);
        nibbles |= ((two | two >> NIBBLE_GAP) & 0xFF) << 8 * i;
    }
    *excess |= lost << (32 - PAIR_BITS);
    return nibbles;
}

/* Not zero if a nibble's magnitude exceeds the limit. */
SABER_INLINE uint32_t beyond(uint32_t nibbles, uint32_t limit) {
    const uint32_t negative = nibbles >> 3 & EACH_NIBBLE;
    const uint32_t magnitudes = (nibbles ^ ((negative << 4) - saber_barrier(negative))) + negative;
    return (magnitudes + (uint32_t)saber_times(7 - limit, EACH_NIBBLE)) & 8U * EACH_NIBBLE;
}

void saber_store_secret(saber_call *call, uint8_t *sk, unsigned index, const saber_nibbles *s) {
    const size_t width = call->params.secret_bits;

    saber_mark_stack(&call->hash.mark, 0);
    sk += saber_times(index, width * WORDS);
    if (saber_is_uniform(&call->params)) {
        call->ctx->set->details->uniform->store(sk, s, &call->hash.mark);
        return;
    }
    for (const saber_nibbles *end = s + WORDS; s != end; s++, sk += width) {
        if (width == SABER_Q_BITS) {
            widen(sk, *s);
        } else {
            saber_store32(sk, *s);
        }
    }
}

uint32_t saber_load_secret(saber_call *call, saber_nibbles *out, saber_source *key, uint8_t *temp) {
    const size_t width = call->params.secret_bits;
    const uint32_t limit = call->params.mu / 2U;
    uint32_t fault = 0;

    saber_mark_stack(&call->hash.mark, 0);
    for (size_t chunk = 0; chunk < SABER_CHUNKS; chunk++) {
        const uint8_t *in = saber_source_view(key, temp, width);
        if (saber_is_uniform(&call->params)) {
            fault |= call->ctx->set->details->uniform->load(out, in, &call->hash.mark);
            out += SABER_CHUNK / 8;
            continue;
        }
        for (const saber_nibbles *end = out + SABER_CHUNK / 8; out != end; out++, in += width) {
            const uint32_t nibbles = width == SABER_Q_BITS ? narrow(in, &fault) : saber_load32(in);
            fault |= beyond(nibbles, limit);
            *out = nibbles & ~saber_mask_if_nonzero(fault);
        }
    }
    return fault;
}
