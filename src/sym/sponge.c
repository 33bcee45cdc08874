#include "sym/sponge.h"

#include "bytes.h"

static void start(saber_hash *hash, saber_hash_kind kind) {
    hash->rate = saber_rate_of(kind);
    hash->position = 0;
    saber_wipe_lanes(hash->state, SABER_STATE_BYTES);
}

/* Takes as many of the lanes as the block has left. */
SABER_INLINE size_t take_lanes(saber_hash *hash, size_t lanes) {
    const size_t left = (size_t)hash->rate - hash->position, count = lanes < left ? lanes : left;

    hash->position = (uint8_t)(hash->position + count);
    return count;
}

SABER_INLINE void permute_if_used_up(saber_hash *hash) {
    if (hash->position == hash->rate) {
        hash->position = 0;
        hash->keccak.permute(hash->state, &hash->mark);
    }
}

static void absorb(saber_hash *hash, const uint8_t *in, size_t lanes) {
    while (lanes) {
        saber_lane *const to = hash->state + hash->position;
        const size_t count = take_lanes(hash, lanes);
        hash->keccak.absorb(to, in, count, &hash->mark);
        in += count * SABER_LANE_BYTES;
        lanes -= count;
        permute_if_used_up(hash);
    }
}

static void absorb_words(saber_hash *hash, size_t at, uint32_t low, uint32_t high) {
    _Alignas(4) uint8_t lane[SABER_LANE_BYTES];

    saber_store32_aligned(lane, low);
    saber_store32_aligned(lane + 4, high);
    hash->keccak.absorb(hash->state + at, lane, 1, &hash->mark);
}

/* The first squeeze permutes the padded block. */
static void pad(saber_hash *hash, uint32_t suffix) {
    absorb_words(hash, hash->position, suffix, 0);
    hash->position = hash->rate;
    absorb_words(hash, hash->rate - 1U, 0, 0x80000000U);
}

static void finish(saber_hash *hash) {
    pad(hash, hash->rate == SABER_XOF_RATE ? SABER_SHAKE_SUFFIX : SABER_SHA3_SUFFIX);
}

static void squeeze(saber_hash *hash, uint8_t *out, size_t lanes) {
    while (lanes) {
        permute_if_used_up(hash);
        const saber_lane *const from = hash->state + hash->position;
        const size_t count = take_lanes(hash, lanes);
        lanes -= count;
        if (out) {
            hash->keccak.extract(out, from, count, &hash->mark);
            out += count * SABER_LANE_BYTES;
        }
    }
}

const saber_symmetric saber_sha3 = {start, absorb, finish, squeeze};

void saber_shake_start(saber_hash *hash, const uint8_t seed[SABER_SEED_BYTES], uint32_t suffix) {
    start(hash, SABER_XOF);
    absorb(hash, seed, SABER_SEED_LANES);
    pad(hash, suffix);
}
