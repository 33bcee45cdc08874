#include "types.h"

#if defined(SABER_WIDE)
#include "wide/hasher.h"

/* Idle ways are permuted too, so they must hold something. */
void saber_hasher_reset(saber_hasher *hasher, const saber_vector_kernels *kernels,
                        saber_watermark *mark) {
    kernels->wipe(hasher->states, sizeof hasher->states + sizeof hasher->running);
    hasher->kernels = kernels;
    hasher->mark = mark;
    hasher->queued = hasher->started = 0;
}

void saber_hasher_start(saber_hasher *hasher, size_t way, saber_hash_task task) {
    hasher->kernels->wipe(hasher->states[way], sizeof hasher->states[way]);
    hasher->running[way] = task;
}

SABER_INLINE void absorb_block(const saber_keccak *keccak, saber_lane *state, saber_hash_task *task,
                               saber_watermark *mark) {
    const size_t rate = task->rate, lanes = task->in_lanes < rate ? task->in_lanes : rate;

    if (lanes) {
        keccak->absorb(state, task->in, lanes, mark);
    }
    task->in_lanes = (uint8_t)(task->in_lanes - lanes);
    task->in = lanes == rate ? task->in + lanes * SABER_LANE_BYTES : NULL;
    if (lanes < rate) {
        state[lanes] ^= task->suffix;
        state[rate - 1] ^= (uint64_t)1 << 63;
    }
}

SABER_INLINE void squeeze_block(const saber_keccak *keccak, const saber_lane *state,
                                saber_hash_task *task, saber_watermark *mark) {
    const size_t lanes = task->out_lanes < task->rate ? task->out_lanes : task->rate;

    keccak->extract(task->out, state, lanes, mark);
    task->out += lanes * SABER_LANE_BYTES;
    task->out_lanes = (uint16_t)(task->out_lanes - lanes);
}

static void finish_alone(saber_hasher *hasher, size_t way) {
    const saber_keccak *const keccak = &hasher->kernels->keccak;
    saber_lane *const state = hasher->states[way];
    saber_hash_task task = hasher->running[way];

    while (task.in) {
        absorb_block(keccak, state, &task, hasher->mark);
        if (task.in) {
            keccak->permute(state, hasher->mark);
        }
    }
    while (task.out_lanes) {
        keccak->permute(state, hasher->mark);
        squeeze_block(keccak, state, &task, hasher->mark);
    }
    hasher->running[way].out_lanes = 0;
}

/* Takes each busy way through one block. */
static void step_together(saber_hasher *hasher, unsigned busy) {
    const saber_keccak *const keccak = &hasher->kernels->keccak;
    saber_lane *const states[] = {hasher->states[0], hasher->states[1], hasher->states[2],
                                  hasher->states[3]};

    SABER_UNROLL
    for (size_t way = 0; way < SABER_WAYS; way++) {
        if (busy >> way & 1 && hasher->running[way].in) {
            absorb_block(keccak, states[way], &hasher->running[way], hasher->mark);
        }
    }
    hasher->kernels->permute_four(states, hasher->mark);
    SABER_UNROLL
    for (size_t way = 0; way < SABER_WAYS; way++) {
        if (busy >> way & 1 && !hasher->running[way].in) {
            squeeze_block(keccak, states[way], &hasher->running[way], hasher->mark);
        }
    }
}

/* With no way to wait for, it runs until all are idle and the queue is empty. */
void saber_hasher_wait(saber_hasher *hasher, size_t ways) {
    const unsigned awaited = (1U << (ways ? ways : SABER_WAYS)) - 1;

    for (;;) {
        unsigned busy = 0;
        SABER_UNROLL
        for (size_t way = 0; way < SABER_WAYS; way++) {
            if (way >= ways && !hasher->running[way].out_lanes &&
                hasher->started < hasher->queued) {
                saber_hasher_start(hasher, way, hasher->queue[hasher->started++]);
            }
            busy |= (hasher->running[way].out_lanes ? 1U : 0U) << way;
        }
        if (!(busy & awaited)) {
            return;
        }
        if (busy & (busy - 1)) { /* four ways take less time than two single permutations */
            step_together(hasher, busy);
        } else { /* the queue is empty, or it would have filled another way */
            finish_alone(hasher, (size_t)__builtin_ctz(busy));
        }
    }
}
#endif
