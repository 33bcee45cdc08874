/* MULTIPLIER, on any secret and any one to four public polynomials of either width. */
#include "unknown.h"

#define SCRATCH_OF(name) SABER_SCRATCH_OF(name)

static saber_watermark mark;
static size_t reads_made, lanes_read, width;

static void read_unknown(saber_source *source, uint8_t *out, size_t lanes) {
    holds(lanes == lanes_of_read(&MULTIPLIER, reads_made++, width));
    lanes_read += lanes;
    writes(out, lanes * SABER_LANE_BYTES);
}

static void unpack_unknown(saber_coef *out, const uint8_t *in, unsigned bits,
                           saber_watermark *unused) {
    holds(bits == width);
    reads(in, width * SABER_LANE_BYTES);
    writes(out, SABER_CHUNK_BYTES);
}

static void multiply(void *sum, const void *secret, bool first) {
    uint8_t scratch[SCRATCH_OF(MULTIPLIER)];
    saber_source source = {read_unknown, NULL};

#if defined(DEFINED_SCRATCH)
    writes(scratch, sizeof scratch);
#endif
    reads_made = lanes_read = 0;
    width = any(0, 1) ? SABER_Q_BITS : SABER_P_BITS;
    MULTIPLIER.multiply(&(saber_product){sum, secret, scratch, &source, unpack_unknown, &mark,
                                         (uint8_t)width, first});
    holds(lanes_read == SABER_CHUNKS * width);
    if (!MULTIPLIER.finish) { /* then the sum is plain coefficients, and any will do */
        reads(sum, SABER_COEFS_BYTES);
        writes(sum, SABER_COEFS_BYTES);
    }
}

static void sum_products(void *sum, const void *secret) {
    multiply(sum, secret, true);
    for (unsigned count = 1; count < SABER_MAX_RANK && any(0, 1); count++) {
        multiply(sum, secret, false);
    }
}

void check_multiplier(void) {
    void *secret = unknown(SABER_NIBBLES_BYTES), *const sum = malloc(MULTIPLIER.sum_bytes);

    holds(!MULTIPLIER.multiply_two);
    if (MULTIPLIER.prepare) {
        const saber_nibbles *const nibbles = secret;
        secret = malloc(MULTIPLIER.secret_bytes);
        MULTIPLIER.prepare(secret, nibbles, malloc(MULTIPLIER.scratch_bytes), &mark);
    }
    sum_products(sum, secret);
    if (MULTIPLIER.finish) {
        MULTIPLIER.finish(sum, malloc(MULTIPLIER.scratch_bytes), &mark);
    }
    reads(sum, SABER_COEFS_BYTES);
}
