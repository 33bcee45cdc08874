/* The Fujisaki-Okamoto transform, on arguments that have been checked. */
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

#endif
