/* Decapsulation with every secret split into two random shares, against first-order power analysis.
 * docs/masking.md says what was shown, and what was not.
 *
 *     static saber_work work[SABER_MASKED_WORK_LEN(saber)];
 *     static const saber_ctx ctx = {&saber_set_saber, &saber_profile_fast, work, sizeof work};
 *     static const saber_random rng = {.fill = read_trng};
 *     saber_mask_key(&ctx, &rng, key, sizeof key, sk, sk_len);         // once, in a safe place
 *     saber_masked_decaps(&ctx, &rng, shares, ct, ct_len, key, sizeof key);
 *     saber_join_shares(ss, shares);
 *
 * The rules of saber/saber.h hold, except that decapsulation writes the masked key. These calls
 * serve lightsaber, saber and firesaber. For other sets the size constants do not compile, the size
 * functions give 0, and the calls SABER_ERROR_UNSUPPORTED. The profile decides only how public data
 * is hashed. */
#ifndef SABER_MASKED_H
#define SABER_MASKED_H

#include "saber/saber.h"

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

/* `fill` writes `size` secret, uniformly random bytes and gives 0, or else fails: then the call
 * stops at once with SABER_ERROR_RANDOM. Bytes that are not random give the right secret and no
 * protection. `bytes` is aligned as a uint32_t is, and `size` is a multiple of 4, 1024 at most. */
typedef struct {
    int (*fill)(void *user, uint8_t *bytes, size_t size);
    void *user;
} saber_random;

#define SABER_SS_SHARES_BYTES (2 * SABER_SS_BYTES)

/* `any` gives the largest of the three sets. */
#define SABER_MASKED_KEY_BYTES(set) ((size_t)(136 + 576 * SABER_MASKED_RANK_OF_##set##_))
#define SABER_MASKED_WORK_LEN(set) ((size_t)(3408 + 2048 * SABER_MASKED_RANK_OF_##set##_) / 8)

#define SABER_MASKED_RANK_OF_lightsaber_ 2
#define SABER_MASKED_RANK_OF_saber_ 3
#define SABER_MASKED_RANK_OF_firesaber_ 4
#define SABER_MASKED_RANK_OF_any_ 4

size_t saber_masked_key_bytes(const saber_set *set);
size_t saber_masked_work_bytes(const saber_set *set);

/* Writes saber_masked_key_bytes(set) bytes, which are the same on every core and may be stored.
 * This call handles sk in the clear, and checks its range. It does not touch the workspace, whose
 * size may be 0. */
saber_status saber_mask_key(const saber_ctx *ctx, const saber_random *random, uint8_t *masked_key,
                            size_t masked_key_size, const uint8_t *sk, size_t sk_len);

/* As saber_decaps; the secret is the XOR of the two halves of ss_shares. The key gets new shares,
 * so calls may not share one at the same time. After any error it still works. */
saber_status saber_masked_decaps(const saber_ctx *ctx, const saber_random *random,
                                 uint8_t ss_shares[SABER_SS_SHARES_BYTES], const uint8_t *ct,
                                 size_t ct_len, uint8_t *masked_key, size_t masked_key_len);

/* Bares the secret, for a cipher that takes no shares. ss may be ss_shares. */
void saber_join_shares(uint8_t ss[SABER_SS_BYTES], const uint8_t ss_shares[SABER_SS_SHARES_BYTES]);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
