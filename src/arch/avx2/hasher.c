#include "arch/avx2/hasher.h"

#include "arch/avx2/vector.h"

enum { VECTOR_LANES = SABER_VECTOR_BYTES / SABER_LANE_BYTES };

SABER_AVX2_INLINE void clear_state(saber_lane *state) {
    SABER_UNROLL
    for (size_t i = 0; i < SABER_STATE_LANES; i += VECTOR_LANES) {
        saber_store_vector(state + i, _mm256_setzero_si256());
    }
}

/* Idle ways are permuted too, so they must hold something. */
SABER_AVX2 void saber_hasher_reset(saber_hasher *hasher) {
    for (size_t way = 0; way < SABER_WAYS; way++) {
        clear_state(hasher->states[way]);
        hasher->running[way].out_lanes = 0;
    }
    hasher->queued = hasher->started = 0;
}

SABER_AVX2 void saber_hasher_start(saber_hasher *hasher, size_t way, const saber_hash *hash) {
    clear_state(hasher->states[way]);
    hasher->running[way] = *hash;
}

SABER_AVX2_INLINE void absorb_block(saber_lane *state, saber_hash *hash) {
    const size_t rate = hash->rate, lanes = hash->in_lanes < rate ? hash->in_lanes : rate;
    const uint8_t *in = hash->in;
    size_t i = 0;

    for (; i + VECTOR_LANES <= lanes; i += VECTOR_LANES, in += SABER_VECTOR_BYTES) {
        saber_store_vector(state + i, saber_load_vector(state + i) ^ saber_load_vector(in));
    }
    for (; i < lanes; i++, in += SABER_LANE_BYTES) {
        state[i] ^= *(const saber_loose_lane *)in;
    }
    hash->in_lanes = (uint8_t)(hash->in_lanes - lanes);
    hash->in = lanes == rate ? in : NULL;
    if (lanes < rate) {
        state[lanes] ^= hash->suffix;
        state[rate - 1] ^= (uint64_t)1 << 63;
    }
}

SABER_AVX2_INLINE void squeeze_block(const saber_lane *state, saber_hash *hash) {
    const size_t lanes = hash->out_lanes < hash->rate ? hash->out_lanes : hash->rate;
    uint8_t *const out = hash->out;

    hash->out += lanes * SABER_LANE_BYTES;
    hash->out_lanes = (uint16_t)(hash->out_lanes - lanes);
    saber_copy_wide(out, (const uint8_t *)state, lanes * SABER_LANE_BYTES);
}

/* With no way to wait for, it runs until all are idle and the queue is empty. */
SABER_AVX2 void saber_hasher_wait(saber_hasher *hasher, size_t ways) {
    saber_lane *const states[] = {hasher->states[0], hasher->states[1], hasher->states[2],
                                  hasher->states[3]};
    const unsigned awaited = (1U << (ways ? ways : SABER_WAYS)) - 1;

    for (;;) {
        unsigned busy = 0;
        SABER_UNROLL
        for (size_t way = 0; way < SABER_WAYS; way++) {
            if (way >= ways && !hasher->running[way].out_lanes &&
                hasher->started < hasher->queued) {
                saber_hasher_start(hasher, way, &hasher->queue[hasher->started++]);
            }
            busy |= (hasher->running[way].out_lanes ? 1U : 0U) << way;
        }
        if (!(busy & awaited)) {
            return;
        }
        for (unsigned left = busy; left; left &= left - 1) {
            const int way = __builtin_ctz(left);
            if (hasher->running[way].in) {
                absorb_block(states[way], &hasher->running[way]);
            }
        }
        if (busy & (busy - 1)) { /* four ways take less time than two scalar permutations */
            saber_avx2_permute_four(states);
        } else {
            saber_avx2_permute_one(states[__builtin_ctz(busy)]);
        }
        for (unsigned left = busy; left; left &= left - 1) {
            const int way = __builtin_ctz(left);
            if (!hasher->running[way].in) {
                squeeze_block(states[way], &hasher->running[way]);
            }
        }
    }
}
