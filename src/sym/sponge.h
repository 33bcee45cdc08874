/* H = SHA3-256, G = SHA3-512 and XOF = SHAKE-128, over any profile's Keccak. */
#ifndef SABER_SPONGE_H
#define SABER_SPONGE_H

#include "sym/hash.h"

enum { SABER_H_RATE = 17, SABER_G_RATE = 9, SABER_XOF_RATE = 21 }; /* in lanes */

SABER_INLINE uint8_t saber_rate_of(saber_hash_kind kind) {
    return kind == SABER_H ? SABER_H_RATE : kind == SABER_G ? SABER_G_RATE : SABER_XOF_RATE;
}

/* The bytes that follow the whole lanes of an input, up to the first bit of the padding. */
enum { SABER_SHA3_SUFFIX = 0x06, SABER_SHAKE_SUFFIX = 0x1F };

/* As saber_xof_start, with any suffix. */
void saber_shake_start(saber_hash *hash, const uint8_t seed[SABER_SEED_BYTES], uint32_t suffix);

#endif
