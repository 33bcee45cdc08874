/* Kernels that only check what the real ones need, and then write unknown bytes wherever those may.
 * kernels.c and multiplier.c prove the real ones under the same conditions. */
#include "stand_ins.h"

#include <string.h>

#include "unknown.h"

static void permute(saber_lane state[SABER_STATE_LANES], saber_watermark *mark) {
    reads(state, SABER_STATE_BYTES);
    writes(state, SABER_STATE_BYTES);
}

static void extract(uint8_t *out, const saber_lane *lanes, size_t count, saber_watermark *mark) {
    holds(1 <= count && count <= SABER_STATE_LANES);
    reads(lanes, count * SABER_LANE_BYTES);
    writes(out, count * SABER_LANE_BYTES);
}

static void absorb(saber_lane *lanes, const uint8_t *in, size_t count, saber_watermark *mark) {
    reads(in, count * SABER_LANE_BYTES);
    extract((uint8_t *)lanes, lanes, count, mark);
}

static void sample(saber_nibbles *out, const uint8_t *in, unsigned mu, saber_watermark *mark) {
    holds(mu == 6 || mu == 8 || mu == 10);
    reads(in, (size_t)mu * SABER_LANE_BYTES);
    writes(out, SABER_SAMPLED_BYTES);
}

static void pack(uint8_t *out, const saber_coef *in, unsigned width, unsigned shift,
                 unsigned addend, saber_watermark *mark) {
    holds(width == 3 || width == 4 || width == 6 || width == SABER_P_BITS);
    holds(shift <= SABER_Q_BITS - width);
    reads(in, SABER_CHUNK_BYTES);
    writes(out, (size_t)width * SABER_LANE_BYTES);
}

/* A multiplier's bounds hold only for what it wrote itself. So every byte of a prepared secret is
 * PREPARED here, and every byte of an unfinished sum counts its products. */
enum { PREPARED = 0xFF };

/*@ requires \valid_read(bytes + (0 .. size - 1));
    requires \initialized(bytes + (0 .. size - 1));
    requires \subset(bytes[0 .. size - 1], {value});
    assigns \nothing; */
void is_filled(const uint8_t *bytes, size_t size, uint8_t value);

/* Any defined sum will do for the others, as their cases show. */
static bool needs_own_sum(const saber_multiplier *real) {
    return real->finish && real != &saber_mul_schoolbook;
}

static uint8_t products_in(const saber_multiplier *real, const uint8_t *sum) {
    holds(1 <= *sum && *sum <= SABER_MAX_RANK);
    is_filled(sum, real->sum_bytes, *sum);
    return *sum;
}

static void prepare(const saber_multiplier *real, void *secret, const saber_nibbles *s,
                    void *scratch) {
    reads(s, SABER_NIBBLES_BYTES);
    memset(secret, PREPARED, real->secret_bytes);
    writes(scratch, real->scratch_bytes);
}

static void multiply(const saber_multiplier *real, const saber_product *product) {
    size_t left = (size_t)SABER_CHUNKS * product->width;

    holds(product->width == SABER_P_BITS || product->width == SABER_Q_BITS);
    for (size_t i = 0; left; i++) {
        const size_t lanes = lanes_of_read(real, i, product->width);
        saber_source_read(product->source, product->scratch, lanes);
        left -= lanes;
    }
    writes(product->scratch, real->scratch_bytes);
    if (needs_own_sum(real)) {
        const int earlier = product->first ? 0 : products_in(real, product->sum);
        memset(product->sum, earlier + 1, real->sum_bytes);
    } else {
        reads(product->sum, product->first ? 0 : SABER_COEFS_BYTES);
        writes(product->sum, SABER_COEFS_BYTES);
    }
    if (real->prepare) {
        is_filled(product->secret, real->secret_bytes, PREPARED);
    } else {
        reads(product->secret, SABER_NIBBLES_BYTES);
    }
}

static void finish(const saber_multiplier *real, void *sum, void *scratch) {
    writes(scratch, real->scratch_bytes);
    reads(sum, real->sum_bytes);
    if (needs_own_sum(real)) {
        (void)products_in(real, sum);
    }
    writes(sum, real->sum_bytes);
}

static const saber_profile *real_profile;

#define STAND_IN(role)                                                              \
    static void prepare_##role(void *secret, const saber_nibbles *s, void *scratch, \
                               saber_watermark *mark) {                             \
        prepare(real_profile->role, secret, s, scratch);                            \
    }                                                                               \
    static void multiply_##role(const saber_product *product) {                     \
        multiply(real_profile->role, product);                                      \
    }                                                                               \
    static void finish_##role(void *sum, void *scratch, saber_watermark *mark) {    \
        finish(real_profile->role, sum, scratch);                                   \
    }                                                                               \
    static const saber_multiplier *stand_in_##role(void) {                          \
        static saber_multiplier own;                                                \
        own = *real_profile->role;                                                  \
        own.prepare = own.prepare ? prepare_##role : NULL;                          \
        own.multiply = multiply_##role;                                             \
        own.finish = own.finish ? finish_##role : NULL;                             \
        return &own;                                                                \
    }

STAND_IN(by_rows)
STAND_IN(by_columns)

const saber_profile *with_stand_ins(const saber_profile *real) {
    static const saber_keccak keccak = {permute, absorb, extract};
    static const saber_codec codec = {sample, pack, NULL};
    static saber_profile profile;

    real_profile = real;
    profile = *real;
    profile.keccak = &keccak;
    profile.codec = &codec;
    profile.by_rows = stand_in_by_rows();
    profile.by_columns = stand_in_by_columns();
    return &profile;
}
