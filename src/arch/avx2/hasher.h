/* Runs up to four independent hashes through one permutation.
 *
 * Those that the caller waits for take the first ways. Queued ones ride along in the others, so the
 * long stream for A advances while H(pk), G and the secret's stream run one after another.
 */
#ifndef SABER_AVX2_HASHER_H
#define SABER_AVX2_HASHER_H

#include "arch/avx2/permute.h"

/* A hash, or what is left of it. Lengths are in lanes; out may overlap in. */
typedef struct {
    const uint8_t *in; /* null once all is absorbed */
    uint8_t *out;
    uint32_t suffix; /* the bytes that follow the input, up to the first bit of padding */
    uint8_t rate, in_lanes;
    uint16_t out_lanes; /* 0 in an idle way */
} saber_hash;

typedef struct {
    saber_lane states[SABER_WAYS][SABER_STATE_LANES + 3]; /* padded to whole vectors */
    saber_hash running[SABER_WAYS];
    saber_hash queue[SABER_WAYS * (SABER_MAX_RANK * SABER_MAX_RANK + 1)]; /* each A, and H(ct) */
    uint32_t queued, started;
} saber_hasher;

void saber_hasher_reset(saber_hasher *hasher);

/* Puts a hash in one of the first ways; then completes the first `ways` of them. */
void saber_hasher_start(saber_hasher *hasher, size_t way, const saber_hash *hash);
void saber_hasher_wait(saber_hasher *hasher, size_t ways);

/* A queued hash may run at any time until the queue is drained. */
static inline void saber_hasher_queue(saber_hasher *hasher, saber_hash hash) {
    hasher->queue[hasher->queued++] = hash;
}

static inline void saber_hasher_drain(saber_hasher *hasher) {
    saber_hasher_wait(hasher, 0);
}

#endif
