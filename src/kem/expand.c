#include "kem/expand.h"

enum { ENTRY_LANES = SABER_CHUNKS * SABER_Q_BITS };

void saber_open_entry(saber_job *job, saber_source *source, unsigned i, unsigned j) {
    const unsigned position = i * job->params.rank + j;

    source->streamed = ENTRY_LANES;
    if (job->params.matrix == SABER_MATRIX_INDEXED) {
        saber_xof_start(&job->sponge, job->matrix_seed, SABER_XOF_INDEXED(i, j));
    } else if (position == 0) {
        saber_xof_start(&job->sponge, job->matrix_seed, SABER_XOF_PLAIN);
    } else if (job->params.matrix == SABER_MATRIX_PAIRED && position % 2) {
        /* The second of a pair ends with what the first left of its last block, less a lane. */
        source->streamed = ENTRY_LANES - SABER_CARRY_LANES;
        source->bytes = saber_carry(job);
        saber_xof_read(&job->sponge, NULL, 1);
        saber_xof_read(&job->sponge, saber_carry(job), SABER_CARRY_LANES);
    }
}

SABER_NOINLINE static void skip_gap(saber_job *job, unsigned chunk) {
    saber_xof_read(&job->sponge, NULL, saber_gap_before(job->params.rank, chunk));
}

void saber_sample_secret(saber_job *job, unsigned index, saber_nibbles *out, uint8_t *temp) {
    void (*const sample)(saber_nibbles *, const uint8_t *, unsigned) = job->profile->codec->sample;

    if (index == 0) {
        saber_xof_start(&job->sponge, job->secret, SABER_XOF_PLAIN);
    }
    for (unsigned chunk = index * SABER_CHUNKS; chunk < (index + 1) * SABER_CHUNKS; chunk++) {
        if (job->gapped) {
            skip_gap(job, chunk);
        }
        saber_xof_read(&job->sponge, temp, job->params.mu);
        sample(out, temp, job->params.mu);
        out += SABER_CHUNK / 8;
    }
}
