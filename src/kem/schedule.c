/* Behind K, the workspace holds the multiplier's scratch, and then:
 *   by rows:     the sum, the secret vector, and one prepared secret if the vector is in nibbles;
 *   by columns:  the matrix's own XOF, one secret in nibbles and prepared, and the sums. */
#include "kem/schedule.h"

static bool encrypts_by_columns(const saber_params *params, const saber_profile *profile) {
    return params->matrix == SABER_MATRIX_TRANSPOSED ||
           (params->matrix == SABER_MATRIX_INDEXED && profile->strategy == SABER_PREFER_COLUMNS);
}

static bool rows_hold_prepared(const saber_profile *profile) {
    return profile->strategy == SABER_PREPARE_ONCE && profile->by_rows->prepare;
}

static void plan(saber_schedule *schedule, saber_call *call, saber_source *vector,
                 bool by_columns) {
    const saber_profile *const profile = call->ctx->profile;
    const saber_multiplier *const multiplier = by_columns ? profile->by_columns : profile->by_rows;

    schedule->matrix.call = call;
    schedule->product.scratch = saber_kr_of(call)->r;
    schedule->product.sum = saber_temp(schedule) + multiplier->scratch_bytes;
    schedule->product.unpack = profile->codec->unpack;
    schedule->product.mark = &call->hash.mark;
    schedule->multiplier = multiplier;
    schedule->vector = vector;
    schedule->lender = NULL;
    schedule->order = by_columns                    ? SABER_BY_COLUMNS
                      : rows_hold_prepared(profile) ? SABER_BY_ROWS_OF_PREPARED
                      : multiplier->prepare         ? SABER_BY_ROWS_PREPARING
                                                    : SABER_BY_ROWS_OF_NIBBLES;
    schedule->secret_size = schedule->order == SABER_BY_ROWS_OF_PREPARED ? multiplier->secret_bytes
                                                                         : SABER_NIBBLES_BYTES;
    saber_assert(multiplier->scratch_bytes >= SABER_CHUNK_BYTES);
    saber_assert(((uintptr_t)call->hash.state | multiplier->scratch_bytes | multiplier->sum_bytes |
                  multiplier->secret_bytes) %
                     _Alignof(saber_work) ==
                 0);
}

/* The stream gives the rows of A, which are the columns of its transpose; round 1 is opposite. */
void saber_plan_keygen(saber_schedule *schedule, saber_call *call, const uint8_t *seed_a,
                       const saber_keygen_job *lender) {
    plan(schedule, call, NULL, call->params.matrix != SABER_MATRIX_TRANSPOSED);
    saber_matrix_from_seed(&schedule->matrix, call, seed_a);
    schedule->lender = lender;
}

void saber_plan_encrypt(saber_schedule *schedule, saber_call *call, const uint8_t *seed_a,
                        const uint8_t *stored_a, saber_source *b) {
    const bool by_columns = !stored_a && encrypts_by_columns(&call->params, call->ctx->profile);

    plan(schedule, call, b, by_columns);
    saber_matrix_from_seed(&schedule->matrix, call, seed_a);
    schedule->matrix.by_columns = by_columns;
    if (stored_a) {
        schedule->matrix.source = saber_from_memory(stored_a);
    }
}

void saber_plan_decrypt(saber_schedule *schedule, saber_call *call, saber_source *b_prime) {
    plan(schedule, call, b_prime, false);
}

SABER_INLINE unsigned rank_of(const saber_schedule *schedule) {
    return schedule->matrix.call->params.rank;
}

/* Points the product at the source of row i. */
SABER_INLINE void select_row(saber_schedule *schedule, unsigned i) {
    const bool of_matrix = i < rank_of(schedule);

    schedule->product.source = of_matrix ? &schedule->matrix.source : schedule->vector;
    schedule->product.width = of_matrix ? SABER_Q_BITS : SABER_P_BITS;
}

SABER_INLINE uint8_t *secret_by_rows(const saber_schedule *schedule, size_t j) {
    return (uint8_t *)schedule->product.sum + schedule->multiplier->sum_bytes +
           saber_times(j, schedule->secret_size);
}

SABER_INLINE void multiply_row(saber_schedule *schedule, unsigned i) {
    saber_product *const product = &schedule->product;

    if (i == 0) {
        saber_start_matrix(&schedule->matrix);
    }
    select_row(schedule, i);
    product->first = true;
    const uint8_t *secret = secret_by_rows(schedule, 0);
    unsigned left = rank_of(schedule);
    if (schedule->order == SABER_BY_ROWS_OF_PREPARED && schedule->multiplier->multiply_two) {
        product->secret = secret;
        schedule->multiplier->multiply_two(product);
        product->first = false;
        secret += 2 * (size_t)schedule->secret_size;
        left -= 2;
    }
    for (; left; left--, secret += schedule->secret_size) {
        product->secret = secret;
        if (schedule->order == SABER_BY_ROWS_PREPARING) {
            void *const prepared = secret_by_rows(schedule, rank_of(schedule));
            schedule->multiplier->prepare(prepared, product->secret, product->scratch,
                                          product->mark);
            product->secret = prepared;
        }
        schedule->multiplier->multiply(product);
        product->first = false;
    }
}

SABER_INLINE uint8_t *secret_by_columns(const saber_schedule *schedule) {
    return saber_temp(schedule) + schedule->multiplier->scratch_bytes + SABER_STATE_BYTES;
}

/* KeyGen keeps as many sums as fit in pk, and then behind s in sk. A sum in pk is wider than the b
 * that replaces it, so none is overwritten before it is read. */
static unsigned sums_within(size_t room, size_t sum_bytes) {
    unsigned count = 0;

    for (room -= SABER_LANE_BYTES - 1; room >= sum_bytes; room -= sum_bytes) {
        count++;
    }
    return count;
}

static unsigned sums_in_pk(const saber_params *params, size_t sum_bytes) {
    return sums_within(saber_pk_size(params), sum_bytes);
}

static unsigned sums_in_sk(const saber_params *params, size_t sum_bytes) {
    return sums_within(saber_sk_size(params) - saber_s_size(params), sum_bytes);
}

static uint8_t *align_to_lane(uint8_t *pointer) {
    return pointer + ((0 - (uintptr_t)pointer) & (SABER_LANE_BYTES - 1));
}

/* Found anew each time, which takes less stack than a table. */
SABER_NOINLINE static void *sum_by_columns(const saber_schedule *schedule, unsigned i) {
    const saber_params *const params = &schedule->matrix.call->params;
    const saber_keygen_job *const keys = schedule->lender;
    const size_t size = schedule->multiplier->sum_bytes;
    const unsigned in_pk = keys ? sums_in_pk(params, size) : 0;
    const unsigned in_keys = keys ? in_pk + sums_in_sk(params, size) : 0;

    if (i >= in_keys) {
        return secret_by_columns(schedule) + SABER_NIBBLES_BYTES +
               schedule->multiplier->secret_bytes + saber_times(i - in_keys, size);
    }
    return i < in_pk
               ? align_to_lane(keys->pk) + saber_times(i, size)
               : align_to_lane(keys->sk + saber_s_size(params)) + saber_times(i - in_pk, size);
}

/* By columns, the XOFs of the secret and of A are both open. The call's hash serves them in turn.
 */
SABER_INLINE void switch_stream(saber_schedule *schedule, void *state) {
    saber_hash *const hash = &schedule->matrix.call->hash;
    const uint8_t position = hash->position;

    hash->state = state;
    hash->position = schedule->matrix_position;
    schedule->matrix_position = position;
}

SABER_INLINE void multiply_column(saber_schedule *schedule, unsigned j) {
    const saber_multiplier *const multiplier = schedule->multiplier;
    saber_product *const product = &schedule->product;
    uint8_t *const nibbles = secret_by_columns(schedule);

    product->first = j == 0;
    product->secret = multiplier->prepare ? nibbles + SABER_NIBBLES_BYTES : nibbles;
    if (multiplier->prepare) {
        multiplier->prepare(nibbles + SABER_NIBBLES_BYTES, (void *)nibbles, product->scratch,
                            product->mark);
    }
    switch_stream(schedule, nibbles - SABER_STATE_BYTES);
    if (j == 0) {
        saber_start_matrix(&schedule->matrix);
    }
    for (unsigned i = 0; i < rank_of(schedule) + (schedule->vector ? 1U : 0U); i++) {
        product->sum = sum_by_columns(schedule, i);
        select_row(schedule, i);
        multiplier->multiply(product);
    }
    switch_stream(schedule, schedule->matrix.call->ctx->work);
}

/* A secret that will be held prepared waits in the sum, which is not yet open. */
saber_nibbles *saber_place_for_secret(const saber_schedule *schedule, unsigned j) {
    if (schedule->order == SABER_BY_COLUMNS) {
        return (void *)secret_by_columns(schedule);
    }
    return schedule->order == SABER_BY_ROWS_OF_PREPARED ? schedule->product.sum
                                                        : secret_by_rows(schedule, j);
}

void saber_take_secret(saber_schedule *schedule, unsigned j) {
    saber_assert_nibbles(saber_place_for_secret(schedule, j), SABER_N,
                         -SABER_SECRET_LIMIT(rank_of(schedule)),
                         SABER_SECRET_LIMIT(rank_of(schedule)));
    if (schedule->order == SABER_BY_COLUMNS) {
        multiply_column(schedule, j);
    } else if (schedule->order == SABER_BY_ROWS_OF_PREPARED) {
        schedule->multiplier->prepare(secret_by_rows(schedule, j), schedule->product.sum,
                                      schedule->product.scratch, schedule->product.mark);
    }
}

saber_coef *saber_row(saber_schedule *schedule, unsigned i) {
    if (schedule->order == SABER_BY_COLUMNS) {
        schedule->product.sum = sum_by_columns(schedule, i);
    } else {
        multiply_row(schedule, i);
    }
    if (schedule->multiplier->finish) {
        schedule->multiplier->finish(schedule->product.sum, schedule->product.scratch,
                                     schedule->product.mark);
    }
    return schedule->product.sum;
}

size_t saber_plain_work_bytes(const saber_params *params, const saber_profile *profile) {
    const saber_multiplier *const rows = profile->by_rows, *const columns = profile->by_columns;
    const size_t rank = params->rank;
    const size_t by_rows =
        (size_t)rows->scratch_bytes + rows->sum_bytes +
        (rows_hold_prepared(profile) ? saber_times(rank, rows->secret_bytes)
                                     : rank * SABER_NIBBLES_BYTES + rows->secret_bytes);
    const size_t lent =
        sums_in_pk(params, columns->sum_bytes) + sums_in_sk(params, columns->sum_bytes);
    const size_t sums = encrypts_by_columns(params, profile) ? rank + 1
                        : rank > lent                        ? rank - lent
                                                             : 0;
    const size_t by_columns = (size_t)columns->scratch_bytes + SABER_STATE_BYTES +
                              SABER_NIBBLES_BYTES + columns->secret_bytes +
                              saber_times(sums, columns->sum_bytes);

    return saber_kr_offset(params) + offsetof(saber_kr, r) +
           (by_rows > by_columns ? by_rows : by_columns);
}
