/* NIST's crypto_kem interface, for harnesses that expect it. One set and profile to a source file:
 *
 *     #define SABER_NIST_SET firesaber    (default: saber)
 *     #define SABER_NIST_PROFILE small    (default: fast)
 *     #include <saber/nist.h>
 *
 * The program supplies randombytes, which returns 0 on success. To use a function of another name
 * or type, define SABER_NIST_RANDOM(buffer, length) as an expression that is 0 on success.
 * The workspace is on the stack.
 */
#ifndef SABER_NIST_H
#define SABER_NIST_H

#include "saber/profiles.h"

#ifndef SABER_NIST_SET
#define SABER_NIST_SET saber
#endif
#ifndef SABER_NIST_PROFILE
#define SABER_NIST_PROFILE fast
#endif
#ifndef SABER_NIST_RANDOM
#ifdef __cplusplus
extern "C"
#endif
    int
    randombytes(unsigned char *buffer, unsigned long long length);
#define SABER_NIST_RANDOM(buffer, length) randombytes(buffer, length)
#endif

/* Expands the arguments, which the macros of saber/sizes.h take as they are written. */
#define SABER_NIST_(macro, ...) macro(__VA_ARGS__)
#define SABER_NIST_TEXT_(name) #name
#define SABER_NIST_CTX_(profile, set)              \
    saber_work work[SABER_WORK_LEN(profile, set)]; \
    const saber_ctx ctx = {&saber_set_##set, &saber_profile_##profile, work, sizeof work}

#define CRYPTO_ALGNAME SABER_NIST_(SABER_NIST_TEXT_, SABER_NIST_SET)
#define CRYPTO_PUBLICKEYBYTES SABER_NIST_(SABER_PK_BYTES, SABER_NIST_SET)
#define CRYPTO_SECRETKEYBYTES SABER_NIST_(SABER_SK_BYTES, SABER_NIST_SET)
#define CRYPTO_CIPHERTEXTBYTES SABER_NIST_(SABER_CT_BYTES, SABER_NIST_SET)
#define CRYPTO_BYTES SABER_SS_BYTES

static inline int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
    SABER_NIST_(SABER_NIST_CTX_, SABER_NIST_PROFILE, SABER_NIST_SET);
    uint8_t coins[SABER_KEYGEN_COINS_BYTES];
    saber_status status = SABER_ERROR_RANDOM;

    /* Three calls, since NIST's generator gives other bytes to one long call. */
    if (SABER_NIST_RANDOM(coins, 32) == 0 && SABER_NIST_RANDOM(coins + 32, 32) == 0 &&
        SABER_NIST_RANDOM(coins + 64, 32) == 0) {
        status = saber_keygen(&ctx, pk, CRYPTO_PUBLICKEYBYTES, sk, CRYPTO_SECRETKEYBYTES, coins);
    } else {
        saber_wipe(pk, CRYPTO_PUBLICKEYBYTES);
        saber_wipe(sk, CRYPTO_SECRETKEYBYTES);
    }
    saber_wipe(coins, sizeof coins);
    return (int)status;
}

static inline int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
    SABER_NIST_(SABER_NIST_CTX_, SABER_NIST_PROFILE, SABER_NIST_SET);
    uint8_t coins[SABER_ENCAPS_COINS_BYTES];
    saber_status status = SABER_ERROR_RANDOM;

    if (SABER_NIST_RANDOM(coins, sizeof coins) == 0) {
        status =
            saber_encaps(&ctx, ct, CRYPTO_CIPHERTEXTBYTES, ss, pk, CRYPTO_PUBLICKEYBYTES, coins);
    } else {
        saber_wipe(ct, CRYPTO_CIPHERTEXTBYTES);
        saber_wipe(ss, CRYPTO_BYTES);
    }
    saber_wipe(coins, sizeof coins);
    return (int)status;
}

static inline int crypto_kem_dec(unsigned char *ss, const unsigned char *ct,
                                 const unsigned char *sk) {
    SABER_NIST_(SABER_NIST_CTX_, SABER_NIST_PROFILE, SABER_NIST_SET);
    return (int)saber_decaps(&ctx, ss, ct, CRYPTO_CIPHERTEXTBYTES, sk, CRYPTO_SECRETKEYBYTES);
}

#endif
