/* Up to four exchanges that run in step, and their workspace. */
#ifndef SABER_AVX2_GROUP_H
#define SABER_AVX2_GROUP_H

#include "arch/avx2/fields.h"
#include "arch/avx2/hasher.h"
#include "kem/transform.h"
#include "sym/sponge.h"

/* The part of the workspace whose size no set changes. */
typedef struct SABER_MAY_ALIAS {
    saber_poly poly, other;
    uint8_t packed[SABER_Q_POLY_BYTES + 2 * SABER_OVERRUN_BYTES];
    uint8_t pairs[SABER_WAYS][SABER_PAIR_BYTES];
    uint8_t ct_hashes[SABER_WAYS][SABER_SEED_BYTES];
    saber_hasher hasher;
    uint32_t faults[SABER_WAYS];
} saber_desk;

/* It lives on the stack, and holds nothing secret. */
typedef struct {
    saber_params params;
    size_t count;
    saber_desk *desk;
    saber_prepared *secret; /* a vector */
    saber_spectrum *row;    /* a vector, and then the scratch of its inner product */
    uint8_t *streams;       /* for each exchange, the XOF's output for s and for A */
    const uint8_t *tables;  /* of an expanded key, or null */
    const uint8_t *hashed;  /* the ciphertexts, if their hashes have been queued */
} saber_group;

static inline saber_hash saber_hash_of(uint8_t *out, size_t out_bytes, const uint8_t *in,
                                       size_t in_bytes, uint8_t rate, uint32_t suffix) {
    return (saber_hash){in,
                        out,
                        suffix,
                        rate,
                        (uint8_t)(in_bytes / SABER_LANE_BYTES),
                        (uint16_t)(out_bytes / SABER_LANE_BYTES)};
}

/* Queues the streams for A of each exchange. Encrypt expects them, unless there are tables. */
void saber_avx2_queue_matrices(saber_group *group, saber_inputs seeds);

/* The steps of transform.h, whose state is a group. */
void saber_avx2_keygen(void *state, uint8_t *pk, uint8_t *sk, const uint8_t *coins);
void saber_avx2_encrypt(void *state, uint8_t *ct, const uint8_t *expected, saber_inputs pk,
                        uint8_t *messages);
void saber_avx2_decrypt(void *state, uint8_t *messages, const uint8_t *ct, saber_inputs sk);

/* The spectra of A and then of b, row after row; then, if there is an sk, its prepared vector. */
void saber_avx2_make_tables(saber_group *group, uint8_t *tables, const uint8_t *pk,
                            const uint8_t *sk);

#endif
