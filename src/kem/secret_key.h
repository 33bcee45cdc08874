/* The vector s as a secret key stores it, in 13, 12 or 4 bits a coefficient. */
#ifndef SABER_SECRET_KEY_H
#define SABER_SECRET_KEY_H

#include "kem/call.h"

/* Writes polynomial `index` into sk. */
void saber_store_secret(saber_call *call, uint8_t *sk, unsigned index, const saber_nibbles *s);

/* Reads the next polynomial, and gives zero if and only if it is in range. If it is not, other
 * values stand in for it, so that no multiplier leaves its bounds. `temp` has SABER_CHUNK_BYTES. */
uint32_t saber_load_secret(saber_call *call, saber_nibbles *out, saber_source *key, uint8_t *temp);

#endif
