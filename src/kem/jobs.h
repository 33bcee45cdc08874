/* The layout of keys and ciphertexts, and the arguments of the three operations.
 *
 *     pk = b | seedA        sk = s | pk | H(pk) | z        ct = b' | cm */
#ifndef SABER_JOBS_H
#define SABER_JOBS_H

#include "kem/sets.h"

/* The size of b and of b'. */
SABER_INLINE size_t saber_b_size(const saber_params *params) {
    return saber_times(params->rank, SABER_P_POLY_BYTES);
}

SABER_INLINE size_t saber_s_size(const saber_params *params) {
    return saber_times(params->rank, params->secret_bits) * (SABER_N / 8);
}

SABER_INLINE size_t saber_pk_size(const saber_params *params) {
    return saber_b_size(params) + SABER_SEED_BYTES;
}

SABER_INLINE size_t saber_sk_size(const saber_params *params) {
    return saber_s_size(params) + saber_pk_size(params) + 2 * (size_t)SABER_SEED_BYTES;
}

SABER_INLINE size_t saber_ct_size(const saber_params *params) {
    return saber_b_size(params) + (size_t)params->t_bits * (SABER_N / 8);
}

/* Where the parts of a secret key begin. */

SABER_INLINE size_t saber_pk_at(const saber_params *params) {
    return saber_s_size(params);
}

SABER_INLINE size_t saber_pk_hash_at(const saber_params *params) {
    return saber_pk_at(params) + saber_pk_size(params);
}

SABER_INLINE size_t saber_z_at(const saber_params *params) {
    return saber_pk_hash_at(params) + SABER_SEED_BYTES;
}

typedef struct {
    uint8_t d[SABER_SEED_BYTES], sigma[SABER_SEED_BYTES], z[SABER_SEED_BYTES];
} saber_keygen_coins;

/* The output of G: a key K, and the seed r of the encryption. */
typedef struct {
    uint8_t k[SABER_SEED_BYTES], r[SABER_SEED_BYTES];
} saber_kr;

typedef struct {
    uint8_t *pk, *sk;
    const saber_keygen_coins *coins;
} saber_keygen_job;

/* `tables` is null, or spares expanding A, and then H(pk) follows pk. Those of a prepared key
 * (saber/prepared.h) are A, packed. Those of an expanded key (saber/bulk.h) are the same for the
 * plain code, and transformed for src/wide. */
typedef struct {
    uint8_t *ct, *ss;
    const uint8_t *pk, *tables, *coins;
} saber_encaps_job;

typedef struct {
    uint8_t *ss;
    const uint8_t *ct, *sk, *tables;
} saber_decaps_job;

/* Writes the tables for pk; and, if sk is null, H(pk). Else pk is the one within sk. */
typedef struct {
    uint8_t *tables, *pk_hash;
    const uint8_t *pk, *sk;
} saber_expand_job;

/* In a batch, the buffers of one job follow those of the last. An expanded key serves them all. */

static inline void saber_next_keygen(saber_keygen_job *job, const saber_params *params) {
    job->pk += saber_pk_size(params);
    job->sk += saber_sk_size(params);
    job->coins++;
}

static inline void saber_next_encaps(saber_encaps_job *job, const saber_params *params) {
    job->ct += saber_ct_size(params);
    job->ss += SABER_SS_BYTES;
    job->pk += job->tables ? 0 : saber_pk_size(params);
    job->coins += SABER_ENCAPS_COINS_BYTES;
}

static inline void saber_next_decaps(saber_decaps_job *job, const saber_params *params) {
    job->ss += SABER_SS_BYTES;
    job->ct += saber_ct_size(params);
    job->sk += job->tables ? 0 : saber_sk_size(params);
}

#endif
