/* Keccak and the codecs, for all the arguments that stand_ins.c lets the scheme give them. */
#include "unknown.h"

static saber_watermark mark;

static void absorb_and_extract(size_t count) {
    const size_t size = count * SABER_LANE_BYTES;
    saber_lane *const lanes = unknown(size);
    uint8_t *const out = malloc(size);

    saber_keccak_portable.absorb(lanes, unknown(size), count, &mark);
    saber_keccak_portable.extract(out, lanes, count, &mark);
    reads(out, size);
}

void check_keccak(void) {
    saber_keccak_portable.permute(unknown(SABER_STATE_BYTES), &mark);
    for (size_t count = 1; count <= SABER_STATE_LANES; count++) {
        absorb_and_extract(count);
    }
}

static void sample(const saber_codec *codec, unsigned mu) {
    saber_nibbles out[SABER_CHUNK / 8];

    codec->sample(out, unknown((size_t)mu * SABER_LANE_BYTES), mu, &mark);
    reads(out, sizeof out);
}

static void pack(const saber_codec *codec, unsigned width) {
    uint8_t *const out = malloc((size_t)width * SABER_LANE_BYTES);

    codec->pack(out, unknown(SABER_CHUNK_BYTES), width, (unsigned)any(0, SABER_Q_BITS - (int)width),
                (unsigned)any(INT32_MIN, INT32_MAX), &mark);
    reads(out, (size_t)width * SABER_LANE_BYTES);
}

/*@ requires centred: \subset(coefs[0 .. 63], (-4096 .. 4095));
    assigns \nothing; */
void is_centred(const int16_t *coefs);

static void unpack(const saber_codec *codec, unsigned width) {
    saber_coef out[SABER_CHUNK];

    codec->unpack(out, unknown((size_t)width * SABER_LANE_BYTES), width, &mark);
    reads(out, sizeof out);
    is_centred((int16_t *)out);
}

static void check_codec(const saber_codec *codec) {
    sample(codec, 6);
    sample(codec, 8);
    sample(codec, 10);
    pack(codec, 3);
    pack(codec, 4);
    pack(codec, 6);
    pack(codec, SABER_P_BITS);
    unpack(codec, SABER_P_BITS);
    unpack(codec, SABER_Q_BITS);
}

void check_codecs(void) {
    check_codec(&saber_codec_compact);
    check_codec(&saber_codec_unrolled);
}
