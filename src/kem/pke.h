/* The public-key encryption under the KEM. */
#ifndef SABER_PKE_H
#define SABER_PKE_H

#include "kem/call.h"
#include "kem/sink.h"

/* Writes pk, and s at the start of sk. The rest of sk serves as scratch. */
void saber_pke_keygen(saber_call *call, const saber_keygen_job *job);

/* `stored_matrix` is null, or what saber_expand_key wrote for this pk. r may be the call's own,
 * which is absorbed first and then overwritten. */
void saber_encrypt(saber_call *call, saber_sink *ct, const uint8_t *pk,
                   const uint8_t *stored_matrix, const uint8_t m[SABER_SEED_BYTES],
                   const uint8_t r[SABER_SEED_BYTES]);

/* Gives zero if and only if every coefficient of s is in range. */
uint32_t saber_decrypt(saber_call *call, uint8_t m[SABER_SEED_BYTES], const uint8_t *ct,
                       const uint8_t *s);

#endif
