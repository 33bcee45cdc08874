/* The scheme's three symmetric functions, behind one interface. All data comes in whole lanes of
 * eight bytes: an argument `size` is in bytes, and `lanes` in lanes. */
#ifndef SABER_HASH_H
#define SABER_HASH_H

#include "kernels.h"

typedef enum { SABER_H, SABER_G, SABER_XOF } saber_hash_kind;

typedef struct saber_hash saber_hash;
typedef void saber_squeezer(saber_hash *hash, uint8_t *out, size_t lanes);

/* A hash is started, absorbs, is finished, and then is squeezed: H for 32 bytes, G for 64, and the
 * XOF without end. Squeezing to null skips the lanes. */
typedef struct {
    void (*start)(saber_hash *hash, saber_hash_kind kind);
    void (*absorb)(saber_hash *hash, const uint8_t *in, size_t lanes);
    void (*finish)(saber_hash *hash);
    saber_squeezer *squeeze;
} saber_symmetric;

extern const saber_symmetric saber_sha3, saber_90s; /* sponge.c and nineties.c */

/* One hash under way. Only what `state` points to is secret. */
struct saber_hash {
    saber_watermark mark; /* how deep the whole call's stack has gone */
    const saber_symmetric *functions;
    saber_squeezer *squeeze; /* this and the next are copies, since flash may be slow to read */
    saber_keccak keccak;
    saber_lane *state;      /* SABER_STATE_BYTES in the workspace */
    uint8_t rate, position; /* the lanes in a block, and how many of them are used */
};

SABER_INLINE void saber_hash_attach(saber_hash *hash, const saber_symmetric *functions,
                                    const saber_keccak *keccak, void *state) {
    saber_reset_mark(&hash->mark);
    hash->functions = functions;
    hash->squeeze = functions->squeeze;
    hash->keccak.permute = keccak->permute;
    hash->keccak.absorb = keccak->absorb;
    hash->keccak.extract = keccak->extract;
    hash->state = state;
}

/* out = H(in) */
void saber_hash_h(saber_hash *hash, uint8_t out[SABER_SEED_BYTES], const uint8_t *in, size_t size);

/* The same in pieces. */

SABER_INLINE void saber_start_h(saber_hash *hash) {
    hash->functions->start(hash, SABER_H);
}

SABER_INLINE void saber_absorb(saber_hash *hash, const uint8_t *in, size_t lanes) {
    hash->functions->absorb(hash, in, lanes);
}

SABER_INLINE void saber_end_h(saber_hash *hash, uint8_t out[SABER_SEED_BYTES]) {
    hash->functions->finish(hash);
    hash->squeeze(hash, out, SABER_SEED_LANES);
}

/* out = H(first | second) or G(first | second), for two strings of 32 bytes, which it may overlap.
 */
void saber_hash_both(saber_hash *hash, saber_hash_kind kind, void *out, const uint8_t *first,
                     const uint8_t *second);

void saber_xof_start(saber_hash *hash, const uint8_t seed[SABER_SEED_BYTES]);

SABER_INLINE void saber_xof_read(saber_hash *hash, uint8_t *out, size_t lanes) {
    hash->squeeze(hash, out, lanes);
}

#endif
