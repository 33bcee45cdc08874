/* SHA3-256, SHA3-512 and SHAKE-128 over any Keccak back end, in whole lanes. */
#ifndef SABER_SPONGE_H
#define SABER_SPONGE_H

#include "kernels.h"

enum { SABER_H_RATE = 17, SABER_G_RATE = 9, SABER_XOF_RATE = 21 }; /* in lanes */
enum { SABER_SHA3_SUFFIX = 0x06 };

typedef struct {
    saber_keccak keccak; /* a copy, since flash may be slow to read */
    saber_lane *state;
    size_t squeezed; /* lanes taken from the current block */
} saber_sponge;

void saber_sponge_attach(saber_sponge *sponge, const saber_keccak *keccak, void *state);

/* H and G. `size` is a multiple of a lane; out may overlap in. */
void saber_hash_h(saber_sponge *sponge, uint8_t out[SABER_SEED_BYTES], const uint8_t *in,
                  size_t size);
void saber_hash_g(saber_sponge *sponge, uint8_t pair[SABER_PAIR_BYTES]);

/* The bytes that follow the seed, with SHAKE's padding after them. */
#define SABER_XOF_PLAIN 0x1FU
#define SABER_XOF_INDEXED(i, j) ((i) | (j) << 8 | SABER_XOF_PLAIN << 16)

void saber_xof_start(saber_sponge *sponge, const uint8_t seed[SABER_SEED_BYTES], uint32_t suffix);

/* Skips the lanes if out is null. */
void saber_xof_read(saber_sponge *sponge, uint8_t *out, size_t lanes);

#endif
