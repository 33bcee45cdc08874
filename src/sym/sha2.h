/* SHA-256 and SHA-512, a block at a time. */
#ifndef SABER_SHA2_H
#define SABER_SHA2_H

#include "types.h"

enum { SABER_SHA256_LANES = 8, SABER_SHA512_LANES = 16 }; /* in a block, which is two digests */

/* SHA-256 uses the first half of each. */
typedef struct SABER_MAY_ALIAS {
    saber_lane block[SABER_SHA512_LANES]; /* as bytes: the input, which is lost; then the digest */
    saber_lane chain[SABER_SHA512_LANES / 2];
    saber_word bits; /* in the blocks so far: no input here has 2^32 */
} saber_sha2;

/* `rate` is the lanes in a block, and so names the function. */
void saber_sha2_start(saber_sha2 *sha, size_t rate);
void saber_sha2_absorb_block(saber_sha2 *sha, size_t rate, saber_watermark *mark);
/* The block holds the last `used` lanes of the input, and is not full. */
void saber_sha2_finish(saber_sha2 *sha, size_t rate, size_t used, saber_watermark *mark);

#endif
