/* What uSaber changes: q = 2^12, and a secret of uniform coefficients from -2 to 1.
 *
 * A is doubled. Its products modulo 2^13 are then twice those modulo 2^12, and Saber's rounding of
 * b is uSaber's, so the multipliers and the schedules need not know. */
#include "kem/usaber.h"

#include "bytes.h"
#include "stack.h"

enum { FIELD_BITS = 12, FIELD_MASK = (1 << FIELD_BITS) - 1 };

/* Puts a zero below each field, in place, in the next lanes of a chunk. The bits lag behind by the
 * zeros so far, which are at most 64: so the carry is the lane before, as it came. */
SABER_NOINLINE static void insert_zeros(saber_matrix *matrix, uint8_t *bytes, size_t lanes) {
    saber_word *const carry = (void *)saber_carry_of(matrix->call);
    uint32_t window[4] = {carry[0], carry[1], 0, 0};
    unsigned start = 64U * matrix->lanes_read, zeros = matrix->column;

    saber_mark_stack(&matrix->call->hash.mark, 0);
    for (size_t words = 2 * lanes; words; words--, start += 32, bytes += 4) {
        const unsigned from = 64 - zeros;
        window[2] = start < FIELD_BITS * SABER_CHUNK ? saber_load32(bytes) : 0;
        uint32_t word = window[from / 32] >> from % 32 | window[from / 32 + 1] << 1 << ~from % 32;
        for (unsigned at = (unsigned)saber_times(zeros, SABER_Q_BITS) - start; at < 32; zeros++) {
            word += word >> at << at;
            at = saber_barrier(at + SABER_Q_BITS); /* or gcc may count the turns by a division */
        }
        saber_store32(bytes, word);
        window[0] = window[1];
        window[1] = window[2];
    }
    carry[0] = window[0];
    carry[1] = window[1];
    matrix->lanes_read = zeros == SABER_CHUNK ? 0 : (uint8_t)(start / 64);
    matrix->column = (uint8_t)(zeros % SABER_CHUNK);
}

/* A chunk takes 12 lanes of the XOF, and gives 13. */
void saber_read_doubled_matrix(saber_source *source, uint8_t *out, size_t lanes) {
    saber_matrix *const matrix = (saber_matrix *)source;

    while (lanes) {
        const size_t left = (size_t)SABER_Q_BITS - matrix->lanes_read;
        const size_t count = lanes < left ? lanes : left;
        saber_xof_read(&matrix->call->hash, out, count - (count == left));
        insert_zeros(matrix, out, count);
        out += count * SABER_LANE_BYTES;
        lanes -= count;
    }
}

/* Two fields fill three bytes. */
SABER_INLINE uint32_t load_pair(const uint8_t *in) {
    return in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16;
}

/* The low two bits, extended with their sign. */
SABER_INLINE uint32_t uniform_value(uint32_t bits) {
    return (bits & 1) - (bits & 2);
}

/* From the end, since `out` is the longer and may be `in`. */
static void sample(saber_nibbles *out, const uint8_t *in, unsigned mu, saber_watermark *mark) {
    (void)mu;
    saber_mark_stack(mark, 0);
    for (size_t word = SABER_CHUNK / 8; word--;) {
        uint32_t fields = in[2 * word] | (uint32_t)in[2 * word + 1] << 8, nibbles = 0;
        for (unsigned i = 0; i < 8; i++, fields >>= 2) {
            nibbles = nibbles >> 4 | uniform_value(fields) << 28;
        }
        out[word] = nibbles;
    }
}

static void store(uint8_t *out, const saber_nibbles *s, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_N; i += 2, out += 3) {
        const uint32_t pair = ((uint32_t)saber_nibble(s, i) & FIELD_MASK) |
                              (uint32_t)saber_nibble(s, i + 1) << FIELD_BITS;
        out[0] = (uint8_t)pair;
        out[1] = (uint8_t)(pair >> 8);
        out[2] = (uint8_t)(pair >> 16);
    }
}

/* A field is in range if its low two bits say all. They alone are kept. */
static uint32_t load(saber_nibbles *out, const uint8_t *in, saber_watermark *mark) {
    uint32_t fault = 0, nibbles = 0;

    saber_mark_stack(mark, 0);
    for (size_t i = 0; i < SABER_CHUNK; i++) {
        const uint32_t field = load_pair(in + saber_times(i / 2, 3)) >> (i % 2 ? FIELD_BITS : 0);
        fault |= (field ^ uniform_value(field)) & FIELD_MASK;
        nibbles = nibbles >> 4 | uniform_value(field) << 28;
        out[i / 8] = nibbles;
    }
    return fault;
}

const saber_secret_codec saber_uniform_secret = {sample, store, load};
