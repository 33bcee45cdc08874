#include "masked/sponge.h"

#include "sym/interleaved.h"
#include "sym/sponge.h"

static void permute(saber_masked_call *call) {
    saber_rounds *const rounds = &call->work->rounds;
    saber_word *from = call->work->sampling.state[0], *to = rounds->other_state[0];
    saber_watermark *const mark = saber_mark_of(call);

    saber_mark_stack(mark, SABER_GADGETS_FRAME);
    for (size_t round = 0; round < 24; round++) {
        saber_word *const spent = from;

        rounds->iota[0] = saber_gadget_iota[round][0];
        rounds->iota[1] = saber_gadget_iota[round][1];
        saber_gadget_keccak_theta(rounds->theta[0], from, mark);
        saber_gadget_keccak_round(to, from, rounds->theta[0], mark);
        from = to;
        to = spent;
    }
}

SABER_INLINE saber_lane *lanes_of(const saber_masked_call *call, size_t share) {
#if defined(SABER_ARCH_NOMUL) && defined(__clang__) /* which would call a helper for the index */
    return (saber_lane *)(void *)call->work->sampling.state + saber_times(share, SABER_STATE_LANES);
#else
    return (saber_lane *)(void *)call->work->sampling.state[share];
#endif
}

SABER_NOINLINE static void absorb_share(saber_masked_call *call, size_t share, size_t at,
                                        const void *in, size_t lanes) {
    saber_interleaved_absorb(lanes_of(call, share) + at, in, lanes, saber_mark_of(call));
}

SABER_NOINLINE static void extract_share(saber_masked_call *call, size_t share, uint8_t *out,
                                         size_t lanes) {
    saber_interleaved_extract(out, lanes_of(call, share) + call->position, lanes,
                              saber_mark_of(call));
}

/* The rounds need the whole state to be uniformly shared, its zeros too. */
bool saber_masked_start(saber_masked_call *call, saber_hash_kind kind,
                        const saber_shared_seed *seed, const uint8_t *public_seed) {
    static const uint8_t sha3[SABER_LANE_BYTES] = {SABER_SHA3_SUFFIX},
                         shake[SABER_LANE_BYTES] = {SABER_SHAKE_SUFFIX},
                         last[SABER_LANE_BYTES] = {[SABER_LANE_BYTES - 1] = 0x80};
    const size_t end = public_seed ? 2 * SABER_SEED_LANES : SABER_SEED_LANES;

    if (!saber_draw(call, lanes_of(call, 1), SABER_STATE_BYTES)) {
        return false;
    }
    call->rate = call->position = saber_rate_of(kind);
    saber_copy_share(call, lanes_of(call, 0), lanes_of(call, 1), SABER_STATE_BYTES);
    SABER_EACH_SHARE(call, i) {
        absorb_share(call, i, 0, seed->share[i], SABER_SEED_LANES);
        if (i == 0) {
            absorb_share(call, i, SABER_SEED_LANES, public_seed, end - SABER_SEED_LANES);
            absorb_share(call, i, end, kind == SABER_XOF ? shake : sha3, 1);
            absorb_share(call, i, call->rate - 1U, last, 1);
        }
    }
    return true;
}

void saber_masked_squeeze(saber_masked_call *call, void *out, size_t stride, size_t lanes) {
    for (uint8_t *next = out; lanes;) {
        if (call->position == call->rate) {
            permute(call);
            call->position = 0;
        }
        const size_t left = (size_t)call->rate - call->position,
                     count = lanes < left ? lanes : left;
        SABER_EACH_SHARE(call, i) {
            extract_share(call, i, i ? next + stride : next, count);
        }
        call->position = (uint8_t)(call->position + count);
        next += count * SABER_LANE_BYTES;
        lanes -= count;
    }
}
