/* For many exchanges: expanded keys and batches. Both give the bytes that the plain calls give,
 * rejections included, with every set and profile. The rules of saber/saber.h hold here too.
 *
 *     static saber_expanded_sk key[SABER_EXPANDED_SK_LEN(fast, saber)];
 *     saber_expand_sk(&ctx, key, sizeof key, sk, sk_len);           // once
 *     saber_decaps_expanded(&ctx, ss, ct, ct_len, key, sizeof key); // for each ciphertext
 *     saber_wipe(key, sizeof key);
 */
#ifndef SABER_BULK_H
#define SABER_BULK_H

#include "saber/saber.h"

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

/* An expanded key is an array of one of these. It holds a key and the work that all its uses share.
 *  - It serves only the set and the profile that expanded it, and only in that process: never store
 *    it. It may be copied or moved, and needs neither the plain key nor the same workspace.
 *  - Using it does not write it, so threads may share it.
 *  - An expanded secret key is as secret as the key. */
typedef struct {
    uint64_t opaque;
} saber_expanded_pk;

typedef struct {
    uint64_t opaque;
} saber_expanded_sk;

/* Sizes as in saber/sizes.h: in bytes, and as the length of the array. */
#define SABER_EXPANDED_PK_BYTES(profile, set) \
    ((size_t)SABER_EXPANDED_PK_##profile##_(SABER_SET_##set##_))
#define SABER_EXPANDED_SK_BYTES(profile, set) \
    ((size_t)SABER_EXPANDED_SK_##profile##_(SABER_SET_##set##_))
#define SABER_EXPANDED_PK_LEN(profile, set) (SABER_EXPANDED_PK_BYTES(profile, set) / 8)
#define SABER_EXPANDED_SK_LEN(profile, set) (SABER_EXPANDED_SK_BYTES(profile, set) / 8)

/* The same at run time; 0 for a null argument. */
size_t saber_expanded_pk_bytes(const saber_set *set, const saber_profile *profile);
size_t saber_expanded_sk_bytes(const saber_set *set, const saber_profile *profile);

saber_status saber_expand_pk(const saber_ctx *ctx, saber_expanded_pk *key, size_t key_size,
                             const uint8_t *pk, size_t pk_len);

/* As decapsulation does, this checks the key's range and trusts its hash. */
saber_status saber_expand_sk(const saber_ctx *ctx, saber_expanded_sk *key, size_t key_size,
                             const uint8_t *sk, size_t sk_len);

saber_status saber_encaps_expanded(const saber_ctx *ctx, uint8_t *ct, size_t ct_size,
                                   uint8_t ss[SABER_SS_BYTES], const saber_expanded_pk *key,
                                   size_t key_size, const uint8_t coins[SABER_ENCAPS_COINS_BYTES]);

saber_status saber_decaps_expanded(const saber_ctx *ctx, uint8_t ss[SABER_SS_BYTES],
                                   const uint8_t *ct, size_t ct_len, const saber_expanded_sk *key,
                                   size_t key_size);

/* A batch is `count` independent calls. With AVX2 it runs four at a time; elsewhere it is a loop.
 *  - Each buffer holds `count` items end to end, as uint8_t ct[count][SABER_CT_BYTES(saber)] does.
 *    A size or length is that of the whole buffer, and an input's must be exact.
 *  - It succeeds or fails as a whole: one secret key out of range zeroes every output.
 *  - It needs the workspace below, whatever the count. That serves all other calls too.
 *  - If the count is 0, the buffers may be null. */
#define SABER_BATCH_WORK_BYTES(profile, set) \
    ((size_t)SABER_BATCH_WORK_##profile##_(SABER_SET_##set##_))
#define SABER_BATCH_WORK_LEN(profile, set) (SABER_BATCH_WORK_BYTES(profile, set) / 8)

size_t saber_batch_work_bytes(const saber_set *set, const saber_profile *profile);

saber_status saber_keygen_batch(const saber_ctx *ctx, size_t count, uint8_t *pk, size_t pk_size,
                                uint8_t *sk, size_t sk_size, const uint8_t *coins,
                                size_t coins_len);

/* Each exchange has its own key. */
saber_status saber_encaps_batch(const saber_ctx *ctx, size_t count, uint8_t *ct, size_t ct_size,
                                uint8_t *ss, size_t ss_size, const uint8_t *pk, size_t pk_len,
                                const uint8_t *coins, size_t coins_len);

saber_status saber_decaps_batch(const saber_ctx *ctx, size_t count, uint8_t *ss, size_t ss_size,
                                const uint8_t *ct, size_t ct_len, const uint8_t *sk, size_t sk_len);

/* All exchanges have the one key. */
saber_status saber_encaps_expanded_batch(const saber_ctx *ctx, size_t count, uint8_t *ct,
                                         size_t ct_size, uint8_t *ss, size_t ss_size,
                                         const saber_expanded_pk *key, size_t key_size,
                                         const uint8_t *coins, size_t coins_len);

saber_status saber_decaps_expanded_batch(const saber_ctx *ctx, size_t count, uint8_t *ss,
                                         size_t ss_size, const uint8_t *ct, size_t ct_len,
                                         const saber_expanded_sk *key, size_t key_size);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
