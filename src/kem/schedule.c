#include "kem/schedule.h"

#include "kem/engine.h"
#include "kem/expand.h"

static unsigned first_row(const saber_job *job) {
    return job->matrix_seed ? 0 : job->params.rank;
}

static unsigned end_row(const saber_job *job) {
    return job->params.rank + (job->vector ? 1U : 0U);
}

/* Selects the public operand: entry (i, j) in the XOF's order, or element `column` of the vector.
 */
static void open_operand(saber_job *job, saber_product *product, unsigned row, unsigned column,
                         bool transposed) {
    product->first = column == 0;
    if (row == job->params.rank) {
        product->width = SABER_P_BITS;
        product->source->streamed = 0;
        product->source->bytes = job->vector + (size_t)column * SABER_P_POLY_BYTES;
    } else {
        product->width = SABER_Q_BITS;
        saber_open_entry(job, product->source, transposed ? column : row,
                         transposed ? row : column);
    }
}

static void open_stored(const saber_job *job, saber_product *product, unsigned row,
                        unsigned column) {
    const size_t rank = job->params.rank;

    product->first = column == 0;
    product->width = row == rank ? SABER_P_BITS : SABER_Q_BITS;
    product->source->bytes = row == rank
                                 ? job->vector + (size_t)column * SABER_P_POLY_BYTES
                                 : job->matrix_seed + (row * rank + column) * SABER_Q_POLY_BYTES;
}

static void finish_row(saber_job *job, const saber_multiplier *multiplier, unsigned row,
                       const saber_product *product) {
    if (multiplier->finish) {
        multiplier->finish(product->sum, product->scratch);
    }
    job->write_result(job, row, product->sum);
}

/* By rows the arena is: scratch, the sum, the secret vector, and one prepared secret if the vector
 * is held as nibbles. */
static bool holds_prepared(const saber_profile *profile) {
    return profile->strategy == SABER_PREPARE_ONCE && profile->by_rows->prepare;
}

static size_t rows_arena_bytes(const saber_params *params, const saber_profile *profile) {
    const saber_multiplier *multiplier = profile->by_rows;
    const size_t secrets = holds_prepared(profile) ? (size_t)params->rank * multiplier->secret_bytes
                                                   : (size_t)params->rank * SABER_NIBBLES_BYTES +
                                                         multiplier->secret_bytes;
    return multiplier->scratch_bytes + multiplier->sum_bytes + secrets;
}

SABER_INLINE void multiply_rows(saber_job *job, bool stored) {
    const saber_multiplier *multiplier = job->profile->by_rows;
    const bool prepared = holds_prepared(job->profile);
    const bool prepare_each_time = !prepared && multiplier->prepare;
    const size_t stride = prepared ? multiplier->secret_bytes : SABER_NIBBLES_BYTES;
    uint8_t *const sum = saber_arena(job) + multiplier->scratch_bytes;
    uint8_t *const secrets = sum + multiplier->sum_bytes;
    uint8_t *const end = secrets + job->params.rank * stride;
    saber_source source = {&job->sponge, 0, NULL, job->profile->codec->unpack};
    saber_product product = {sum, NULL, saber_arena(job), &source, 0, false};

    /* No sum is open yet, so its memory serves as a temporary. */
    for (unsigned j = 0; j < job->params.rank; j++) {
        void *nibbles = prepared ? sum + 2 * (size_t)SABER_CHUNK_BYTES : secrets + j * stride;
        job->read_secret(job, j, nibbles, sum);
        if (prepared) {
            multiplier->prepare(secrets + j * stride, nibbles, product.scratch);
        }
    }
    for (unsigned i = first_row(job); i < end_row(job); i++) {
        for (unsigned j = 0; j < job->params.rank; j++) {
            product.secret = secrets + j * stride;
            if (prepare_each_time) {
                multiplier->prepare(end, product.secret, product.scratch);
                product.secret = end;
            }
            if (stored) {
                open_stored(job, &product, i, j);
            } else {
                open_operand(job, &product, i, j, false);
            }
            multiplier->multiply(&product);
        }
        finish_row(job, multiplier, i, &product);
    }
}

void saber_multiply_by_rows(saber_job *job) {
    multiply_rows(job, false);
}

void saber_multiply_stored(saber_job *job) {
    multiply_rows(job, true);
}

/* By columns the arena is: the secret's own Keccak state, its nibbles, its prepared form, scratch,
 * and the sums that found no other room. */
static size_t columns_sums_offset(const saber_multiplier *multiplier) {
    const size_t scratch = SABER_MAX_(multiplier->scratch_bytes, SABER_CHUNK_BYTES);
    return SABER_STATE_BYTES + SABER_NIBBLES_BYTES + multiplier->secret_bytes + scratch;
}

/* Key generation keeps sums in pk, and then behind s in sk, where the bytes after b are `tail`.
 * A sum in pk is wider than the b that replaces it, so none is overwritten before it is read. */
enum { PK_TAIL = SABER_SEED_BYTES, SK_TAIL = PK_TAIL + SABER_PAIR_BYTES };

static unsigned sums_in_key(const saber_params *params, size_t sum_bytes, size_t tail) {
    const size_t room = saber_vector_bytes(params) + tail - (SABER_LANE_BYTES - 1);
    unsigned count = 0;
    while ((count + 1) * sum_bytes <= room) {
        count++;
    }
    return count;
}

static uint8_t *align_to_lane(uint8_t *pointer) {
    return pointer + (-(uintptr_t)pointer & (SABER_LANE_BYTES - 1));
}

/* Found anew each time, which takes less stack than a table. */
SABER_NOINLINE static void *sum_of_row(const saber_job *job, unsigned row, uint8_t *pk) {
    const saber_multiplier *multiplier = job->profile->by_columns;
    const size_t sum_bytes = multiplier->sum_bytes;
    const unsigned in_pk = pk ? sums_in_key(&job->params, sum_bytes, PK_TAIL) : 0;
    const unsigned in_keys = pk ? in_pk + sums_in_key(&job->params, sum_bytes, SK_TAIL) : 0;

    if (row >= in_keys) {
        return saber_arena(job) + columns_sums_offset(multiplier) + (row - in_keys) * sum_bytes;
    }
    return row < in_pk ? align_to_lane(pk) + row * sum_bytes
                       : align_to_lane(job->extra + saber_secret_bytes(&job->params)) +
                             (row - in_pk) * sum_bytes;
}

/* The streams of the matrix and of the secret take turns in the one sponge. */
SABER_INLINE void switch_stream(saber_sponge *sponge, void *state, size_t *other_squeezed) {
    const size_t squeezed = sponge->squeezed;
    sponge->state = state;
    sponge->squeezed = *other_squeezed;
    *other_squeezed = squeezed;
}

void saber_multiply_by_columns(saber_job *job, uint8_t *pk) {
    const saber_multiplier *multiplier = job->profile->by_columns;
    const bool transposed = pk || job->params.matrix == SABER_MATRIX_TRANSPOSED;
    uint8_t *const nibbles = saber_arena(job) + SABER_STATE_BYTES;
    uint8_t *const prepared = nibbles + SABER_NIBBLES_BYTES;
    saber_source source = {&job->sponge, 0, NULL, job->profile->codec->unpack};
    saber_product product = {NULL,
                             multiplier->prepare ? prepared : nibbles,
                             prepared + multiplier->secret_bytes,
                             &source,
                             0,
                             false};
    size_t secret_squeezed = 0;

    for (unsigned j = 0; j < job->params.rank; j++) {
        saber_lane *const matrix_state = job->sponge.state;
        switch_stream(&job->sponge, nibbles - SABER_STATE_BYTES, &secret_squeezed);
        job->read_secret(job, j, (void *)nibbles, product.scratch);
        switch_stream(&job->sponge, matrix_state, &secret_squeezed);
        if (multiplier->prepare) {
            multiplier->prepare(prepared, (void *)nibbles, product.scratch);
        }
        for (unsigned i = 0; i < end_row(job); i++) {
            product.sum = sum_of_row(job, i, pk);
            open_operand(job, &product, i, j, transposed);
            multiplier->multiply(&product);
        }
    }
    for (unsigned i = 0; i < end_row(job); i++) {
        product.sum = sum_of_row(job, i, pk);
        finish_row(job, multiplier, i, &product);
    }
}

size_t saber_work_bytes(const saber_set *set, const saber_profile *profile) {
    if (!set || !profile) {
        return 0;
    }
    const saber_params *params = &set->params;
    const saber_engine *engine = SABER_ENGINE_OF(profile);
    if (engine) {
        return engine->work_bytes(params, false); /* more than its fallback needs */
    }
    const saber_multiplier *multiplier = profile->by_columns;
    const unsigned in_keys = sums_in_key(params, multiplier->sum_bytes, PK_TAIL) +
                             sums_in_key(params, multiplier->sum_bytes, SK_TAIL);
    const unsigned sums = saber_encrypt_by_columns(params, profile) ? params->rank + 1U
                          : params->rank > in_keys                  ? params->rank - in_keys
                                                                    : 0;
    const size_t by_columns =
        columns_sums_offset(multiplier) + (size_t)sums * multiplier->sum_bytes;
    const size_t by_rows = rows_arena_bytes(params, profile);
    return saber_arena_offset(params) + SABER_MAX_(by_rows, by_columns);
}
