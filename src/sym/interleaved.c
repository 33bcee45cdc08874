#include "sym/interleaved.h"

#include "bytes.h"

/* Each trade halves the runs of bits that the two words take in turn. */
void saber_interleaved_absorb(saber_lane *lanes, const uint8_t *in, size_t count,
                              saber_watermark *mark) {
    const bool aligned = saber_is_word_aligned(in);
    saber_word *word = (saber_word *)lanes;

    saber_mark_stack(mark, 0);
    for (const saber_word *end = word + 2 * count; word != end; word += 2, in += SABER_LANE_BYTES) {
        uint32_t even = 0, odd = 0;
        if (aligned) {
            even = saber_load32_aligned(in);
            odd = saber_load32_aligned(in + 4);
            saber_trade(&even, &odd, 0x0000FFFF, 16);
            saber_trade(&even, &odd, 0x00FF00FF, 8);
        } else {
            SABER_UNROLL
            for (size_t i = 0; i < 4; i++) {
                even |= (uint32_t)in[2 * i] << 8 * i;
                odd |= (uint32_t)in[2 * i + 1] << 8 * i;
            }
        }
        saber_trade(&even, &odd, 0x0F0F0F0F, 4);
        saber_trade(&even, &odd, 0x33333333, 2);
        saber_trade(&even, &odd, 0x55555555, 1);
        word[0] ^= even;
        word[1] ^= odd;
    }
}

/* Storing bytes costs as much as the last two trades would, and needs no alignment. */
void saber_interleaved_extract(uint8_t *out, const saber_lane *lanes, size_t count,
                               saber_watermark *mark) {
    const saber_word *word = (const saber_word *)lanes, *const end = word + 2 * count;

    saber_mark_stack(mark, 0);
    for (; word != end; word += 2, out += SABER_LANE_BYTES) {
        uint32_t even = word[0], odd = word[1];
        saber_trade(&even, &odd, 0x55555555, 1);
        saber_trade(&even, &odd, 0x33333333, 2);
        saber_trade(&even, &odd, 0x0F0F0F0F, 4);
        SABER_UNROLL
        for (size_t i = 0; i < 4; i++) {
            out[2 * i] = (uint8_t)(even >> 8 * i);
            out[2 * i + 1] = (uint8_t)(odd >> 8 * i);
        }
    }
}
