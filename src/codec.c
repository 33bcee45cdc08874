/* Sampling and packing in portable C: once as short loops, once unrolled for each width in use. */
#include "bytes.h"
#include "kernels.h"

/* Reads fields from bytes, low bits first. Once unrolled for a constant width it has no branch. */
typedef struct {
    const uint8_t *next;
    uint32_t bits;
    unsigned held;
} field_reader;

/* The field is in the low `width` bits of the result, under bits of later fields. */
SABER_INLINE uint32_t read_field(field_reader *reader, unsigned width) {
    uint32_t field = reader->bits;

    if (reader->held < width) {
        const uint32_t word = saber_load32_aligned(reader->next);
        reader->next += 4;
        field |= word << reader->held;
        reader->bits = word >> (width - reader->held);
        reader->held += 32 - width;
    } else {
        reader->bits >>= width;
        reader->held -= width;
    }
    return field;
}

SABER_INLINE saber_coef extend_sign(uint32_t field, unsigned width) {
    const unsigned spare = (32 - width) % 32;
    return (saber_coef)((int32_t)(field << spare) >> spare);
}

typedef struct {
    uint8_t *next;
    uint32_t bits;
    unsigned held;
} field_writer;

SABER_INLINE void write_field(field_writer *writer, uint32_t value, unsigned width) {
    const uint32_t field = value & ((1U << width) - 1);

    writer->bits |= field << writer->held;
    writer->held += width;
    if (writer->held >= 32) {
        saber_store32_aligned(writer->next, writer->bits);
        writer->next += 4;
        writer->held -= 32;
        writer->bits = field >> (width - writer->held);
    }
}

static void sample_compact(saber_nibbles *out, const uint8_t *in, unsigned mu,
                           saber_watermark *mark) {
    field_reader reader = {in, 0, 0};
    const unsigned half = mu / 2;
    uint32_t nibbles = 0;

    saber_mark_stack(mark, 0);
    for (unsigned i = 0; i < SABER_CHUNK; i++) {
        const uint32_t field = read_field(&reader, mu), lowest = 1U | 1U << half;
        uint32_t ones = 0; /* two counts, `half` bits apart */
        for (unsigned bit = 0; bit < half; bit++) {
            ones += field >> bit & lowest;
        }
        nibbles = nibbles >> 4 | ((ones & 7) - (ones >> half)) << 28;
        out[i / 8] = nibbles;
    }
}

static void pack_compact(uint8_t *out, const saber_coef *in, unsigned width, unsigned shift,
                         unsigned addend, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    field_writer writer = {out, 0, 0};
    for (unsigned i = 0; i < SABER_CHUNK; i++) {
        write_field(&writer, (in[i] + addend) >> shift, width);
    }
}

static void unpack_compact(saber_coef *out, const uint8_t *in, unsigned width,
                           saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    field_reader reader = {in, 0, 0};
    for (unsigned i = 0; i < SABER_CHUNK; i++) {
        out[i] = extend_sign(read_field(&reader, width), width);
    }
}

const saber_codec saber_codec_compact = {sample_compact, pack_compact, unpack_compact};

/* Each sampler below turns the bits of 2 or 4 coefficients into nibbles that are 8 too high: the
 * bias keeps a borrow from crossing into the next field. */
SABER_INLINE uint32_t four_of_mu6(const uint8_t *in) {
    const uint32_t bits = in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16;
    const uint32_t ones = (bits & 011111111) + (bits >> 1 & 011111111) + (bits >> 2 & 011111111);
    const uint32_t fields = (ones & 007070707) + 010101010 - (ones >> 3 & 007070707);
    const uint32_t pairs = (fields & 0x00F00F) | (fields >> 2 & 0x0F00F0);
    return (pairs & 0xFF) | (pairs >> 4 & 0xFF00);
}

SABER_INLINE uint32_t four_of_mu8(const uint8_t *in) {
    const uint32_t bits = saber_load32_aligned(in);
    const uint32_t twos = bits - (bits >> 1 & 0x55555555);
    const uint32_t ones = (twos & 0x33333333) + (twos >> 2 & 0x33333333);
    const uint32_t fields = (ones + 0x08080808 - (ones >> 4 & 0x0F0F0F0F)) & 0x0F0F0F0F;
    const uint32_t pairs = fields | fields >> 4;
    return (pairs & 0xFF) | (pairs >> 8 & 0xFF00);
}

SABER_INLINE uint32_t two_of_mu10(uint32_t bits) {
    const uint32_t lowest = 0x08421; /* of each group of five bits */
    const uint32_t twos = (bits & 5 * lowest) + (bits >> 1 & 5 * lowest);
    const uint32_t ones = (twos & 3 * lowest) + (twos >> 2 & 3 * lowest) + (bits >> 4 & lowest);
    const uint32_t fields = (ones + 0x2008 - (ones >> 5 & 0x1C07)) & 0x3C0F;
    return (fields | fields >> 6) & 0xFF;
}

SABER_INLINE uint32_t four_of_mu10(const uint8_t *in) {
    const uint32_t bits = saber_load32(in);
    return two_of_mu10(bits) | two_of_mu10(bits >> 20 | (uint32_t)in[4] << 12) << 8;
}

SABER_INLINE uint32_t four_of(const uint8_t *in, unsigned mu) {
    return mu == 6 ? four_of_mu6(in) : mu == 8 ? four_of_mu8(in) : four_of_mu10(in);
}

SABER_INLINE void sample_with(saber_nibbles *out, const uint8_t *in, unsigned mu) {
    for (unsigned i = 0; i < SABER_CHUNK / 8; i++, in += mu) {
        out[i] = (four_of(in, mu) | four_of(in + mu / 2, mu) << 16) ^ 0x88888888;
    }
}

static void sample_unrolled(saber_nibbles *out, const uint8_t *in, unsigned mu,
                            saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    if (mu == 6) {
        sample_with(out, in, 6);
    } else if (mu == 8) {
        sample_with(out, in, 8);
    } else {
        sample_with(out, in, 10);
    }
}

/* `group` fields fill whole words. */
SABER_INLINE void pack_groups(uint8_t *out, const saber_coef *in, unsigned width, unsigned shift,
                              unsigned addend, unsigned group) {
    for (const saber_coef *end = in + SABER_CHUNK; in != end; in += group) {
        field_writer writer = {out, 0, 0};
        SABER_UNROLL
        for (unsigned i = 0; i < group; i++) {
            write_field(&writer, (in[i] + addend) >> shift, width);
        }
        out = writer.next;
    }
}

static void pack_unrolled(uint8_t *out, const saber_coef *in, unsigned width, unsigned shift,
                          unsigned addend, saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    if (width == SABER_P_BITS) {
        pack_groups(out, in, SABER_P_BITS, shift, addend, 16);
    } else {
        pack_compact(out, in, width, shift, addend, mark);
    }
}

SABER_INLINE void unpack_groups(saber_coef *out, const uint8_t *in, unsigned width,
                                unsigned group) {
    for (const saber_coef *end = out + SABER_CHUNK; out != end; out += group) {
        uint32_t word = 0;
        SABER_UNROLL
        for (unsigned i = 0; i < group; i++) {
            const unsigned start = (unsigned)saber_times(i, width) % 32, previous = word;
            if (start == 0 || start + width > 32) {
                word = saber_load32_aligned(in);
                in += 4;
            }
            /* The field is moved to the top of a word, and shifted down with its sign. */
            const uint32_t top =
                start + width > 32 ? word << (64 - start - width) | previous >> (start + width - 32)
                                   : word << (32 - start - width);
            out[i] = (saber_coef)((int32_t)top >> (32 - width));
        }
    }
}

void saber_unpack_unrolled(saber_coef *out, const uint8_t *in, unsigned width,
                           saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    if (width == SABER_Q_BITS) {
        unpack_groups(out, in, SABER_Q_BITS, 32);
    } else {
        unpack_groups(out, in, SABER_P_BITS, 16);
    }
}

const saber_codec saber_codec_unrolled = {sample_unrolled, pack_unrolled, saber_unpack_unrolled};
