#include "sym/sponge.h"

#include "bytes.h"

void saber_sponge_attach(saber_sponge *sponge, const saber_keccak *keccak, void *state) {
    sponge->keccak.permute = keccak->permute;
    sponge->keccak.absorb = keccak->absorb;
    sponge->keccak.extract = keccak->extract;
    sponge->state = state;
    sponge->squeezed = 0;
}

/* A function of its own, so that its buffer is not on the stack under a permutation. */
SABER_NOINLINE static void absorb_words(const saber_sponge *sponge, size_t at, uint32_t low,
                                        uint32_t high) {
    _Alignas(4) uint8_t lane[SABER_LANE_BYTES];
    saber_store32_aligned(lane, low);
    saber_store32_aligned(lane + 4, high);
    sponge->keccak.absorb(sponge->state + at, lane, 1);
}

/* Leaves the last block absorbed and padded, but not yet permuted. */
static void absorb_all(const saber_sponge *sponge, size_t rate, const uint8_t *in, size_t lanes,
                       uint32_t padding) {
    saber_wipe_lanes(sponge->state, SABER_STATE_BYTES);
    for (; lanes >= rate; lanes -= rate, in += rate * SABER_LANE_BYTES) {
        sponge->keccak.absorb(sponge->state, in, rate);
        sponge->keccak.permute(sponge->state);
    }
    if (lanes) {
        sponge->keccak.absorb(sponge->state, in, lanes);
    }
    absorb_words(sponge, lanes, padding, 0);
    absorb_words(sponge, rate - 1, 0, 0x80000000U);
}

void saber_hash_h(saber_sponge *sponge, uint8_t out[SABER_SEED_BYTES], const uint8_t *in,
                  size_t size) {
    absorb_all(sponge, SABER_H_RATE, in, size / SABER_LANE_BYTES, SABER_SHA3_SUFFIX);
    sponge->keccak.permute(sponge->state);
    sponge->keccak.extract(out, sponge->state, SABER_SEED_LANES);
}

void saber_hash_g(saber_sponge *sponge, uint8_t pair[SABER_PAIR_BYTES]) {
    absorb_all(sponge, SABER_G_RATE, pair, SABER_PAIR_BYTES / SABER_LANE_BYTES, SABER_SHA3_SUFFIX);
    sponge->keccak.permute(sponge->state);
    sponge->keccak.extract(pair, sponge->state, SABER_PAIR_BYTES / SABER_LANE_BYTES);
}

void saber_xof_start(saber_sponge *sponge, const uint8_t seed[SABER_SEED_BYTES], uint32_t suffix) {
    sponge->squeezed = SABER_XOF_RATE;
    absorb_all(sponge, SABER_XOF_RATE, seed, SABER_SEED_LANES, suffix);
}

void saber_xof_read(saber_sponge *sponge, uint8_t *out, size_t lanes) {
    while (lanes) {
        if (sponge->squeezed == SABER_XOF_RATE) {
            sponge->keccak.permute(sponge->state);
            sponge->squeezed = 0;
        }
        const size_t from = sponge->squeezed;
        const size_t count = lanes < SABER_XOF_RATE - from ? lanes : SABER_XOF_RATE - from;
        sponge->squeezed += count;
        lanes -= count;
        if (out) {
            sponge->keccak.extract(out, sponge->state + from, count);
            out += count * SABER_LANE_BYTES;
        }
    }
}
