/* NIST's crypto_kem interface, for harnesses that expect it. One set and profile to a source file:
 *
 *     #define SABER_NIST_SET firesaber    (default: saber)
 *     #define SABER_NIST_PROFILE small    (default: fast)
 *     #include <saber/nist.h>
 *
 * The program supplies randombytes. If it has a randombytes.h, as SUPERCOP and pqm4 do, the
 * declaration there holds, and else NIST's. A result, if there is one, is 0 on success. To use
 * another function, define SABER_NIST_RANDOM(buffer, length) as an expression that is 0 on success.
 *
 * The functions are static, unless SABER_NIST_EXTERN is defined or SUPERCOP's crypto_kem.h has been
 * included. The workspace is on the stack.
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

#if !defined(SABER_NIST_RANDOM) && defined(__has_include)
#if __has_include("randombytes.h")
#include "randombytes.h"
#define SABER_NIST_DECLARED_ 1
#endif
#endif

#if defined(SABER_NIST_RANDOM)
#elif defined(SABER_NIST_DECLARED_) && defined(__cplusplus)
#define SABER_NIST_RANDOM(buffer, length) saber_nist_draw_(randombytes, buffer, length)
extern "C++" {
template <class B, class N> int saber_nist_draw_(int (*draw)(B, N), uint8_t *out, unsigned length) {
    return draw(out, length);
}
template <class B, class N>
int saber_nist_draw_(void (*draw)(B, N), uint8_t *out, unsigned length) {
    return draw(out, length), 0;
}
}
#elif defined(SABER_NIST_DECLARED_)
#define SABER_NIST_IF_VOID_(length_type, call, otherwise) \
    _Generic(&randombytes, void (*)(unsigned char *, length_type) : (call, 0), default : otherwise)
#define SABER_NIST_RANDOM(buffer, length)                \
    SABER_NIST_IF_VOID_(                                 \
        unsigned long long, randombytes(buffer, length), \
        SABER_NIST_IF_VOID_(size_t, randombytes(buffer, length), randombytes(buffer, length)))
#else
#ifdef __cplusplus
extern "C" {
#endif
int randombytes(unsigned char *buffer, unsigned long long length);
#ifdef __cplusplus
}
#endif
#if SIZE_MAX == UINT32_MAX && \
    (defined(__arm__) || defined(__PPC__) || defined(__XTENSA__) || defined(_ABIO32))
/* These cores skip a register before a 64-bit argument. The length goes in that one too, where a
 * randombytes that another file defines with a size_t will look for it. */
#define SABER_NIST_RANDOM(buffer, length) saber_nist_draw_(buffer, length)
static inline int saber_nist_draw_(unsigned char *buffer, size_t length) {
    void (*volatile const draw)(void) = (void (*)(void))randombytes;
    return ((int (*)(unsigned char *, size_t, unsigned long long))draw)(buffer, length, length);
}
#else
#define SABER_NIST_RANDOM(buffer, length) randombytes(buffer, length)
#endif
#endif

#if defined(SABER_NIST_EXTERN) || defined(crypto_kem_H)
#define SABER_NIST_FUNCTION_
#else
#define SABER_NIST_FUNCTION_ static inline
#endif

/* Expands the arguments, which the macros of saber/sizes.h take as they are written. */
#define SABER_NIST_(macro, ...) macro(__VA_ARGS__)
#define SABER_NIST_CELL_(row, set) row(SABER_SET_##set##_)
#define SABER_NIST_CTX_(profile, set)              \
    saber_work work[SABER_WORK_LEN(profile, set)]; \
    const saber_ctx ctx = {&saber_set_##set, &saber_profile_##profile, work, sizeof work}

/* Plain literals, as in every api.h: they serve in #if, and printf takes the sizes as int. */
#define CRYPTO_ALGNAME SABER_NIST_(SABER_NIST_CELL_, SABER_TITLE_, SABER_NIST_SET)
#define CRYPTO_PUBLICKEYBYTES SABER_NIST_(SABER_NIST_CELL_, SABER_PK_, SABER_NIST_SET)
#define CRYPTO_SECRETKEYBYTES SABER_NIST_(SABER_NIST_CELL_, SABER_SK_, SABER_NIST_SET)
#define CRYPTO_CIPHERTEXTBYTES SABER_NIST_(SABER_NIST_CELL_, SABER_CT_, SABER_NIST_SET)
#define CRYPTO_BYTES SABER_SS_BYTES

SABER_NIST_FUNCTION_ int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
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

SABER_NIST_FUNCTION_ int crypto_kem_enc(unsigned char *ct, unsigned char *ss,
                                        const unsigned char *pk) {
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

SABER_NIST_FUNCTION_ int crypto_kem_dec(unsigned char *ss, const unsigned char *ct,
                                        const unsigned char *sk) {
    SABER_NIST_(SABER_NIST_CTX_, SABER_NIST_PROFILE, SABER_NIST_SET);
    return (int)saber_decaps(&ctx, ss, ct, CRYPTO_CIPHERTEXTBYTES, sk, CRYPTO_SECRETKEYBYTES);
}

#endif
