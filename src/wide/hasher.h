/* Runs up to four independent hashes through one permutation.
 *
 * Those that the caller waits for take the first ways. Queued ones ride along in the others, so the
 * long stream for A advances while H(pk), G and the secret's stream run one after another.
 */
#ifndef SABER_HASHER_H
#define SABER_HASHER_H

#include "sym/sponge.h"
#include "vector_kernels.h"

/* A hash, or what is left of it. Lengths are in lanes; out may overlap in. */
typedef struct {
    const uint8_t *in; /* null once all is absorbed */
    uint8_t *out;
    uint32_t suffix;
    uint8_t rate, in_lanes;
    uint16_t out_lanes; /* 0 in an idle way */
} saber_hash_task;

SABER_INLINE saber_hash_task saber_task_h(uint8_t *out, const void *in, size_t size) {
    return (saber_hash_task){in,
                             out,
                             SABER_SHA3_SUFFIX,
                             SABER_H_RATE,
                             (uint8_t)(size / SABER_LANE_BYTES),
                             SABER_SEED_LANES};
}

/* In place, on 64 bytes. */
SABER_INLINE saber_hash_task saber_task_g(void *both) {
    enum { LANES = 2 * SABER_SEED_LANES };
    return (saber_hash_task){both, both, SABER_SHA3_SUFFIX, SABER_G_RATE, LANES, LANES};
}

SABER_INLINE saber_hash_task saber_task_xof(uint8_t *out, size_t size, const uint8_t *seed,
                                            uint32_t suffix) {
    return (saber_hash_task){
        seed, out, suffix, SABER_XOF_RATE, SABER_SEED_LANES, (uint16_t)(size / SABER_LANE_BYTES)};
}

typedef struct {
    saber_lane states[SABER_WAYS][SABER_STATE_LANES + 3]; /* padded to whole vectors */
    saber_hash_task running[SABER_WAYS];
    saber_hash_task queue[SABER_WAYS * (SABER_MAX_RANK * SABER_MAX_RANK + 1)]; /* A, and H(ct) */
    const saber_vector_kernels *kernels;
    saber_watermark *mark; /* of the whole call */
    uint32_t queued, started;
} saber_hasher;

void saber_hasher_reset(saber_hasher *hasher, const saber_vector_kernels *kernels,
                        saber_watermark *mark);

/* Puts a hash in one of the first ways; then completes the first `ways` of them. */
void saber_hasher_start(saber_hasher *hasher, size_t way, saber_hash_task task);
void saber_hasher_wait(saber_hasher *hasher, size_t ways);

/* A queued hash may run at any time until the queue is drained. */
SABER_INLINE void saber_hasher_queue(saber_hasher *hasher, saber_hash_task task) {
    hasher->queue[hasher->queued++] = task;
}

SABER_INLINE void saber_hasher_drain(saber_hasher *hasher) {
    saber_hasher_wait(hasher, 0);
}

#endif
