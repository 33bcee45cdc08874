/* What is done to a key apart from an exchange. Both statuses are found without a branch. */
#ifndef SABER_KEYS_H
#define SABER_KEYS_H

#include "kem/call.h"

/* Is s in range, and is the stored H(pk) right? */
saber_status saber_check_key(saber_call *call, const uint8_t *sk);

/* The tables are A, packed, in the order that Encrypt reads it by rows. */
saber_status saber_expand_key(saber_call *call, const saber_expand_job *job);

SABER_INLINE size_t saber_plain_tables_bytes(const saber_params *params) {
    return saber_times(saber_times(params->rank, params->rank), SABER_Q_POLY_BYTES);
}

#endif
