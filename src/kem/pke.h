/* The public-key encryption under the KEM. */
#ifndef SABER_PKE_H
#define SABER_PKE_H

#include "kem/job.h"

/* The constants that turn a shift into rounding, in Encrypt and in Decrypt. */
enum { SABER_H1 = 1 << (SABER_Q_BITS - SABER_P_BITS - 1) };

SABER_INLINE uint32_t saber_h2(const saber_params *params) {
    return 256 - (1U << (SABER_P_BITS - 1 - params->t_bits)) + params->cm_rounding;
}

/* From the seeds d and sigma, writes b into pk, s into sk, and the matrix's seed into the pair. */
void saber_pke_keygen(saber_job *job, uint8_t *pk, uint8_t *sk,
                      const uint8_t seeds[SABER_PAIR_BYTES]);

/* Writes ct; or, if ct is null, compares each piece with `expected` as it is made. Then job->fault
 * is zero if and only if all were equal. The message is only read. */
void saber_pke_encrypt(saber_job *job, uint8_t *ct, const uint8_t *expected, const uint8_t *pk,
                       uint8_t *message, const uint8_t *seed);

/* The same, with the matrix that saber_kem_store_matrix wrote. */
void saber_pke_encrypt_stored(saber_job *job, uint8_t *ct, const uint8_t *expected,
                              const uint8_t *pk, uint8_t *message, const uint8_t *seed,
                              const uint8_t *matrix);

/* Then job->fault is zero if and only if the key's coefficients are in range. */
void saber_pke_decrypt(saber_job *job, uint8_t *message, const uint8_t *ct, const uint8_t *sk);

#endif
