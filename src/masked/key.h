/* The masked key: header | share 0 | share 1 | pk | H(pk). A share is s, in nibbles that are each
 * a coefficient plus 8, and then z. */
#ifndef SABER_MASKED_KEY_H
#define SABER_MASKED_KEY_H

#include "masked/call.h"

enum { SABER_MASKED_HEADER_BYTES = 8 };

SABER_INLINE size_t saber_key_share_size(const saber_params *params) {
    return (size_t)params->rank * SABER_NIBBLES_BYTES + SABER_SEED_BYTES;
}

/* Where the parts begin. */

SABER_INLINE size_t saber_key_share_at(const saber_params *params, size_t share) {
    return SABER_MASKED_HEADER_BYTES + saber_times(share, saber_key_share_size(params));
}

SABER_INLINE size_t saber_masked_z_at(const saber_params *params, size_t share) {
    return saber_key_share_at(params, share + 1) - SABER_SEED_BYTES;
}

SABER_INLINE size_t saber_masked_pk_at(const saber_params *params) {
    return saber_key_share_at(params, SABER_SHARES);
}

SABER_INLINE size_t saber_masked_key_size(const saber_params *params) {
    return saber_masked_pk_at(params) + saber_pk_size(params) + SABER_SEED_BYTES;
}

bool saber_is_masked_key(const uint8_t *key);

/* Needs no workspace. Gives SABER_ERROR_KEY_RANGE without a branch. */
saber_status saber_share_key(saber_masked_call *call, uint8_t *key, const uint8_t *sk);

/* Changes both shares or neither. */
bool saber_refresh_key(saber_masked_call *call, uint8_t *key);

#endif
