/* Up to SABER_WAYS exchanges in step. Only hashing gains from that: once their streams are ready,
 * the exchanges take turns with the arithmetic, on whole polynomials. */
#ifndef SABER_GROUP_H
#define SABER_GROUP_H

#include "kem/call.h"
#include "wide/hasher.h"

/* What an exchange hashes in place, in turn. */
typedef union {
    struct {
        uint8_t m[SABER_SEED_BYTES], pk_hash[SABER_SEED_BYTES];
    } for_g;
    saber_kr kr;
    struct {
        uint8_t k[SABER_SEED_BYTES], ct_hash[SABER_SEED_BYTES];
    } for_ss;
} saber_seeds;

/* It begins the workspace. The secret, the row and the streams follow it. */
typedef struct SABER_MAY_ALIAS {
    saber_poly poly, other;
    uint8_t packed[SABER_Q_POLY_BYTES + 2 * SABER_OVERRUN_BYTES];
    saber_seeds seeds[SABER_WAYS];
    uint8_t ct_hashes[SABER_WAYS][SABER_SEED_BYTES];
    saber_hasher hasher;
    const saber_vector_kernels *kernels;
    saber_params params;
    saber_prepared *secret;       /* a vector */
    saber_spectrum *row;          /* a vector, and then the scratch of its inner product */
    uint8_t *streams;             /* for each way, the XOF's output for s and for A */
    const uint8_t *packed_matrix; /* a prepared key's tables, which are not spectra; or null */
} saber_group;

saber_group *saber_start_group(saber_call *call);

/* What fills a way's two streams. They must be complete before they are read. */
saber_hash_task saber_secret_task(const saber_group *group, size_t way, const uint8_t *seed);
void saber_queue_matrix(saber_group *group, size_t way, const uint8_t *seed);

/* Where a way's secret begins; and entry number `entry` of its matrix, perhaps in `packed`. */
uint8_t *saber_secret_stream(const saber_group *group, size_t way);
const uint8_t *saber_packed_entry(saber_group *group, size_t way, size_t entry);

#endif
