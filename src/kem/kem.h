/* One operation through a profile's kernels, on arguments that have been checked. */
#ifndef SABER_KEM_H
#define SABER_KEM_H

#include "saber/saber.h"

void saber_kem_keygen(const saber_ctx *ctx, uint8_t *pk, uint8_t *sk, const uint8_t *coins);
void saber_kem_encaps(const saber_ctx *ctx, uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                      const uint8_t *coins);

/* These two find their status without a branch. */
saber_status saber_kem_decaps(const saber_ctx *ctx, uint8_t *ss, const uint8_t *ct,
                              const uint8_t *sk);
saber_status saber_kem_check_key(const saber_ctx *ctx, const uint8_t *sk);

/* All ones if a coefficient is out of range, else zero. */
uint32_t saber_kem_check_range(const saber_ctx *ctx, const uint8_t *sk);

/* For expanded keys: the matrix packed in the order that Encrypt reads it, and H(pk). */
void saber_kem_store_matrix(const saber_ctx *ctx, uint8_t *matrix, const uint8_t *pk);
void saber_kem_hash_key(const saber_ctx *ctx, uint8_t *hash, const uint8_t *pk);

/* With that matrix, and with H(pk) behind pk. */
void saber_kem_encaps_stored(const saber_ctx *ctx, uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                             const uint8_t *matrix, const uint8_t *coins);
saber_status saber_kem_decaps_stored(const saber_ctx *ctx, uint8_t *ss, const uint8_t *ct,
                                     const uint8_t *sk, const uint8_t *matrix);

#endif
