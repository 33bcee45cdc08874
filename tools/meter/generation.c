/* What it costs to make A and s: piece by piece, as the library does, or from one long output of
 * the XOF, as the reference code does. Every result is unpacked or sampled. */
#include "kem/expand.h"

static saber_work work[128];
static saber_lane stream[SABER_MAX_RANK * SABER_MAX_RANK * SABER_ENTRY_LANES];
static saber_ctx ctx = {NULL, &saber_profile_fast, work, sizeof work};
static saber_call call;

static const saber_codec *start(const saber_set *set) {
    ctx.set = set;
    saber_begin_call(&call, &ctx);
    return ctx.profile->codec;
}

void bench_matrix_just_in_time(saber_coef *out, const saber_set *set, const uint8_t *seed) {
    const saber_codec *const codec = start(set);
    saber_matrix a;

    saber_matrix_from_seed(&a, &call, seed);
    saber_start_matrix(&a);
    for (int left = set->params.rank * set->params.rank * SABER_CHUNKS; left; left--) {
        saber_source_read(&a.source, (uint8_t *)stream, SABER_Q_BITS);
        codec->unpack(out, (uint8_t *)stream, SABER_Q_BITS, &call.hash.mark);
        out += SABER_CHUNK;
    }
}

void bench_matrix_at_once(saber_coef *out, const saber_set *set, const uint8_t *seed) {
    const saber_codec *const codec = start(set);
    const size_t lanes = (size_t)set->params.rank * set->params.rank * SABER_ENTRY_LANES;

    saber_xof_start(&call.hash, seed);
    saber_xof_read(&call.hash, (uint8_t *)stream, lanes);
    for (size_t at = 0; at < lanes; at += SABER_Q_BITS, out += SABER_CHUNK) {
        codec->unpack(out, (uint8_t *)(stream + at), SABER_Q_BITS, &call.hash.mark);
    }
}

void bench_secret_just_in_time(saber_nibbles *out, const saber_set *set, const uint8_t *seed) {
    start(set);
    saber_xof_start(&call.hash, seed);
    for (unsigned i = 0; i < set->params.rank; i++, out += SABER_N / 8) {
        saber_sample_secret(&call, out, i, set->params.gapped_keygen, (uint8_t *)stream);
    }
}

void bench_secret_at_once(saber_nibbles *out, const saber_set *set, const uint8_t *seed) {
    const saber_codec *const codec = start(set);
    const unsigned mu = set->params.mu;
    const size_t lanes = (size_t)set->params.rank * SABER_CHUNKS * mu;

    saber_xof_start(&call.hash, seed);
    saber_xof_read(&call.hash, (uint8_t *)stream, lanes);
    for (size_t at = 0; at < lanes; at += mu, out += SABER_CHUNK / 8) {
        codec->sample(out, (uint8_t *)(stream + at), mu, &call.hash.mark);
    }
}

/* So that the linker keeps the sets. */
const saber_set *bench_set(size_t index) {
    return saber_set_by_index(index);
}
