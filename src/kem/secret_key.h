/* The vector s as a secret key stores it, in 13 or 4 bits a coefficient. */
#ifndef SABER_SECRET_KEY_H
#define SABER_SECRET_KEY_H

#include "kem/sets.h"

/* Writes polynomial `index` into sk. */
void saber_store_secret(const saber_params *params, uint8_t *sk, unsigned index,
                        const saber_nibbles *s, saber_watermark *mark);

/* Reads the next polynomial, and gives zero if and only if it is in range. If it is not, zeros
 * stand in for it, so that no multiplier leaves its bounds. `temp` has SABER_CHUNK_BYTES. */
uint32_t saber_load_secret(const saber_params *params, saber_nibbles *out, saber_source *key,
                           uint8_t *temp, saber_watermark *mark);

#endif
