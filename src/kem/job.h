/* The state of one call. It lives on the stack; all that is secret lives in the workspace. */
#ifndef SABER_JOB_H
#define SABER_JOB_H

#include "kem/sets.h"
#include "source.h"

/* The workspace is a Keccak state, a pair of seeds, a paired matrix's carry, and the arena. */
enum { SABER_CARRY_LANES = 10, SABER_CARRY_BYTES = SABER_CARRY_LANES * SABER_LANE_BYTES };

typedef struct saber_job saber_job;

/* Yields polynomial `index` of the secret vector, in rising order. It may use the sponge, whose
 * state lasts from one index to the next, and SABER_CHUNK_BYTES of temp. */
typedef void saber_secret_reader(saber_job *job, unsigned index, saber_nibbles *out, uint8_t *temp);

/* Takes polynomial `row` of a result, in rising order, and may overwrite it. */
typedef void saber_result_writer(saber_job *job, unsigned row, saber_coef *result);

struct saber_job {
    saber_sponge sponge; /* first, so that no register is spent on its address */
    saber_params params; /* a copy, since flash may be slow to read */
    const saber_profile *profile;

    /* The product that a schedule computes: the rows of A if there is a seed, then one more row
     * if there is a vector, times the secret. */
    const uint8_t *matrix_seed;
    const uint8_t *vector;
    saber_secret_reader *read_secret;
    saber_result_writer *write_result;

    /* For those two functions. */
    const uint8_t *secret; /* a seed, or the packed vector of a key */
    bool gapped;           /* that seed's stream skips the bytes that Saber+ skips */
    const uint8_t *in;
    uint8_t *out, *extra;
    uint32_t fault; /* secret; not zero after a mismatch or a coefficient out of range */
};

static inline size_t saber_arena_offset(const saber_params *params) {
    const size_t carry = params->matrix == SABER_MATRIX_PAIRED ? SABER_CARRY_BYTES : 0;
    return SABER_STATE_BYTES + SABER_PAIR_BYTES + carry;
}

static inline uint8_t *saber_pair(const saber_job *job) {
    return (uint8_t *)job->sponge.state + SABER_STATE_BYTES;
}

static inline uint8_t *saber_carry(const saber_job *job) {
    return saber_pair(job) + SABER_PAIR_BYTES;
}

static inline uint8_t *saber_arena(const saber_job *job) {
    return (uint8_t *)job->sponge.state + saber_arena_offset(&job->params);
}

#endif
