#include "kem/expand.h"

#include "bytes.h"

void saber_matrix_from_seed(saber_matrix *matrix, saber_call *call, const uint8_t *seed) {
    matrix->source = (saber_source){call->ctx->set->details->read_matrix, NULL};
    matrix->call = call;
    matrix->seed = seed;
    matrix->row = matrix->column = matrix->lanes_read = 0;
    matrix->by_columns = false;
}

/* Each reader ends with its squeeze, so that its own frame is gone under the permutation. */

void saber_read_plain_matrix(saber_source *source, uint8_t *out, size_t lanes) {
    saber_xof_read(&((saber_matrix *)source)->call->hash, out, lanes);
}

/* Two entries share five blocks. The second begins with the fourth block, and ends with what the
 * first left of the third, less a lane: that is carried in the workspace. */
void saber_read_paired_matrix(saber_source *source, uint8_t *out, size_t lanes) {
    enum { BOTH = 2 * SABER_ENTRY_LANES, CARRY_FROM = BOTH - SABER_CARRY_LANES };
    saber_matrix *const matrix = (saber_matrix *)source;
    saber_hash *const hash = &matrix->call->hash;
    const size_t start = matrix->lanes_read, end = start + lanes;

    if (start == SABER_ENTRY_LANES) {
        saber_xof_read(hash, NULL, 1);
        saber_xof_read(hash, saber_carry_of(matrix->call), SABER_CARRY_LANES);
    }
    if (end > CARRY_FROM) {
        lanes = start < CARRY_FROM ? CARRY_FROM - start : 0;
        saber_copy(out + lanes * SABER_LANE_BYTES,
                   saber_carry_of(matrix->call) + (start + lanes - CARRY_FROM) * SABER_LANE_BYTES,
                   (end - start - lanes) * SABER_LANE_BYTES);
    }
    matrix->lanes_read = end == BOTH ? 0 : (uint8_t)end;
    saber_xof_read(hash, out, lanes);
}

void saber_read_indexed_matrix(saber_source *source, uint8_t *out, size_t lanes) {
    saber_matrix *const matrix = (saber_matrix *)source;
    uint8_t *const inner = matrix->by_columns ? &matrix->row : &matrix->column;
    uint8_t *const outer = matrix->by_columns ? &matrix->column : &matrix->row;

    if (matrix->lanes_read == 0) {
        saber_shake_start(&matrix->call->hash, matrix->seed,
                          saber_indexed_suffix(matrix->row, matrix->column));
        if (++*inner == matrix->call->params.rank) {
            *inner = 0;
            ++*outer;
        }
    }
    const size_t end = matrix->lanes_read + lanes;
    matrix->lanes_read = end == SABER_ENTRY_LANES ? 0 : (uint8_t)end;
    saber_xof_read(&matrix->call->hash, out, lanes);
}

void saber_sample_secret(saber_call *call, saber_nibbles *out, unsigned index, bool gapped,
                         uint8_t *temp) {
    saber_sampler *const sample = saber_is_uniform(&call->params)
                                      ? call->ctx->set->details->uniform->sample
                                      : call->ctx->profile->codec->sample;
    const unsigned mu = call->params.mu;

    saber_assert(mu == 2 || mu == 6 || mu == 8 || mu == 10);
    for (unsigned chunk = index * SABER_CHUNKS; chunk < (index + 1) * SABER_CHUNKS; chunk++) {
        if (gapped) {
            saber_xof_read(&call->hash, NULL, saber_gap_before(call->params.rank, chunk));
        }
        saber_xof_read(&call->hash, temp, mu);
        sample(out, temp, mu, &call->hash.mark);
        saber_assert_nibbles(out, SABER_CHUNK, mu == 2 ? -2 : -(int32_t)mu / 2, (int32_t)mu / 2);
        out += SABER_CHUNK / 8;
    }
}
