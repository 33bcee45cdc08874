/* The two orders in which a matrix can meet a vector, and the memory that each needs. */
#ifndef SABER_SCHEDULE_H
#define SABER_SCHEDULE_H

#include "kem/job.h"

/* Holds the whole secret vector and finishes one result at a time. */
void saber_multiply_by_rows(saber_job *job);

/* The same, where job->matrix_seed points not to a seed but to the packed matrix. */
void saber_multiply_stored(saber_job *job);

/* Holds one secret polynomial at a time and all the results. For key generation pass pk, with sk in
 * job->extra: their unwritten parts then hold as many of the results as fit. Else pass null. */
void saber_multiply_by_columns(saber_job *job, uint8_t *pk);

/* A matrix that comes as one stream dictates the order. */
static inline bool saber_keygen_by_columns(const saber_params *params) {
    return params->matrix != SABER_MATRIX_TRANSPOSED;
}

static inline bool saber_encrypt_by_columns(const saber_params *params,
                                            const saber_profile *profile) {
    return params->matrix == SABER_MATRIX_TRANSPOSED ||
           (params->matrix == SABER_MATRIX_INDEXED && profile->strategy == SABER_PREFER_COLUMNS);
}

#endif
