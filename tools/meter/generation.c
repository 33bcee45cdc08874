/* What it costs to make A and s: piece by piece, as the library does, or from one long output of
 * the XOF, as the reference code does. Every result is unpacked or sampled. */
#include "kem/expand.h"

enum { ENTRY_LANES = SABER_CHUNKS * SABER_Q_BITS };

static saber_lane work[128], stream[SABER_MAX_RANK * SABER_MAX_RANK * ENTRY_LANES];
static saber_job job;

static void start(const saber_set *set, const uint8_t *seed) {
    job.params = set->params;
    job.profile = &saber_profile_fast;
    job.matrix_seed = job.secret = seed;
    job.gapped = set->params.gapped_keygen;
    saber_sponge_attach(&job.sponge, job.profile->keccak, work);
}

void bench_matrix_just_in_time(saber_coef *out, const saber_set *set, const uint8_t *seed) {
    static saber_source source;

    start(set, seed);
    source.sponge = &job.sponge;
    for (unsigned i = 0; i < job.params.rank; i++) {
        for (unsigned j = 0; j < job.params.rank; j++) {
            saber_open_entry(&job, &source, i, j);
            for (unsigned chunk = 0; chunk < SABER_CHUNKS; chunk++, out += SABER_CHUNK) {
                saber_source_read(&source, (uint8_t *)stream, SABER_Q_BITS);
                job.profile->codec->unpack(out, (uint8_t *)stream, SABER_Q_BITS);
            }
        }
    }
}

void bench_matrix_at_once(saber_coef *out, const saber_set *set, const uint8_t *seed) {
    const size_t lanes = (size_t)set->params.rank * set->params.rank * ENTRY_LANES;

    start(set, seed);
    saber_xof_start(&job.sponge, seed, SABER_XOF_PLAIN);
    saber_xof_read(&job.sponge, (uint8_t *)stream, lanes);
    for (size_t at = 0; at < lanes; at += SABER_Q_BITS, out += SABER_CHUNK) {
        job.profile->codec->unpack(out, (uint8_t *)(stream + at), SABER_Q_BITS);
    }
}

void bench_secret_just_in_time(saber_nibbles *out, const saber_set *set, const uint8_t *seed) {
    start(set, seed);
    for (unsigned i = 0; i < job.params.rank; i++, out += SABER_N / 8) {
        saber_sample_secret(&job, i, out, (uint8_t *)stream);
    }
}

void bench_secret_at_once(saber_nibbles *out, const saber_set *set, const uint8_t *seed) {
    const unsigned mu = set->params.mu;
    const size_t lanes = (size_t)set->params.rank * SABER_CHUNKS * mu;

    start(set, seed);
    saber_xof_start(&job.sponge, seed, SABER_XOF_PLAIN);
    saber_xof_read(&job.sponge, (uint8_t *)stream, lanes);
    for (size_t at = 0; at < lanes; at += mu, out += SABER_CHUNK / 8) {
        job.profile->codec->sample(out, (uint8_t *)(stream + at), mu);
    }
}

/* So that the linker keeps the sets. */
const saber_set *bench_set(size_t index) {
    return saber_set_by_index(index);
}
