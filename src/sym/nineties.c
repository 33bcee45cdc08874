/* The 90s sets' H = SHA-256, G = SHA-512 and XOF = AES-256 in counter mode. Each state begins with
 * the block that bytes enter and leave, and a hash's rate tells which of the three it is. */
#include "bytes.h"
#include "debug.h"
#include "sym/aes.h"
#include "sym/hash.h"
#include "sym/sha2.h"

_Static_assert(sizeof(saber_aes) <= SABER_STATE_BYTES && sizeof(saber_sha2) <= SABER_STATE_BYTES,
               "each state must fit where Keccak's does");

static void start(saber_hash *hash, saber_hash_kind kind) {
    hash->position = 0;
    if (kind == SABER_XOF) {
        hash->rate = SABER_AES_LANES;
    } else {
        hash->rate = kind == SABER_H ? SABER_SHA256_LANES : SABER_SHA512_LANES;
        saber_sha2_start((void *)hash->state, hash->rate);
    }
}

/* The XOF takes one block, its key. */
static void absorb(saber_hash *hash, const uint8_t *in, size_t lanes) {
    for (; lanes; lanes--, in += SABER_LANE_BYTES) {
        saber_assert(hash->position < hash->rate);
        saber_copy(hash->state + hash->position++, in, SABER_LANE_BYTES);
        if (hash->position == hash->rate && hash->rate != SABER_AES_LANES) {
            saber_sha2_absorb_block((void *)hash->state, hash->rate, &hash->mark);
            hash->position = 0;
        }
    }
}

static void finish(saber_hash *hash) {
    if (hash->rate == SABER_AES_LANES) {
        saber_aes_start((void *)hash->state, &hash->mark);
    } else {
        saber_sha2_finish((void *)hash->state, hash->rate, hash->position, &hash->mark);
        hash->position = 0;
    }
}

/* A digest is half a block, so only the XOF reaches the end of one. */
static void squeeze(saber_hash *hash, uint8_t *out, size_t lanes) {
    for (; lanes; lanes--, hash->position++) {
        if (hash->position == hash->rate) {
            saber_aes_next((void *)hash->state, &hash->mark);
            hash->position = 0;
        }
        if (out) {
            saber_copy(out, hash->state + hash->position, SABER_LANE_BYTES);
            out += SABER_LANE_BYTES;
        }
    }
}

const saber_symmetric saber_90s = {start, absorb, finish, squeeze};
