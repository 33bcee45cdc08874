/* H, G and the XOF of a shared seed. */
#ifndef SABER_MASKED_SPONGE_H
#define SABER_MASKED_SPONGE_H

#include "masked/call.h"

/* Absorbs the seed and then, unless it is null, a public one. The state lies in `sampling`. */
bool saber_masked_start(saber_masked_call *call, saber_hash_kind kind,
                        const saber_shared_seed *seed, const uint8_t *public_seed);

/* Share 1 goes `stride` bytes after share 0. This overwrites the sums. */
void saber_masked_squeeze(saber_masked_call *call, void *out, size_t stride, size_t lanes);

SABER_INLINE void saber_squeeze_seed(saber_masked_call *call, void *out) {
    saber_masked_squeeze(call, out, SABER_SEED_BYTES, SABER_SEED_LANES);
}

#endif
