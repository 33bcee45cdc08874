/* For a device that always encapsulates to the same key. A prepared key holds that key and what is
 * hashed from it, which spares about two thirds of the hashing, with any profile and no more RAM.
 * The rules of saber/saber.h hold here too.
 *
 *     static const uint8_t server[] = { ... };    // in flash, from `saber-kem prepare`
 *     saber_encaps_prepared(&ctx, ct, sizeof ct, ss, server, sizeof server, coins32);
 *
 * Unlike an expanded key it may be stored: its bytes are the same with every core and profile, and
 * later releases read them. They are trusted as the key is, so guard them as you would the key. */
#ifndef SABER_PREPARED_H
#define SABER_PREPARED_H

#include "saber/saber.h"

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

/* A header, the matrix, the key and its hash. A key has 320 bytes for each row of the matrix. */
#define SABER_PREPARED_PK_BYTES(set) SABER_PREPARED_(SABER_PK_BYTES(set))
#define SABER_PREPARED_(pk) (32 + 416 * ((pk) / 320) * ((pk) / 320) + (pk) + 32)

/* The same at run time; 0 for a null argument. */
size_t saber_prepared_pk_bytes(const saber_set *set);

saber_status saber_prepare_pk(const saber_ctx *ctx, uint8_t *prepared, size_t prepared_size,
                              const uint8_t *pk, size_t pk_len);

/* As saber_encaps. Gives SABER_ERROR_PREPARED_KEY if the header is not that of this set. */
saber_status saber_encaps_prepared(const saber_ctx *ctx, uint8_t *ct, size_t ct_size,
                                   uint8_t ss[SABER_SS_BYTES], const uint8_t *prepared,
                                   size_t prepared_len,
                                   const uint8_t coins[SABER_ENCAPS_COINS_BYTES]);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
