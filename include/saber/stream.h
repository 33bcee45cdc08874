/* An exchange in under 2 KB of RAM: the same bytes as saber/saber.h, but never all at once.
 *
 *     static saber_work work[SABER_STREAM_WORK_LEN(tiny, saber)];
 *     static const saber_ctx ctx = {&saber_set_saber, &saber_profile_tiny, work, sizeof work};
 *     static const saber_io io = {.send = radio_send, .receive = radio_receive};
 *     saber_stream_encaps(&ctx, &io, ss, pk, pk_len, coins32);
 *     saber_stream_decaps(&ctx, &io, ss, sk, sk_len);
 *
 * The rules of saber/saber.h hold, except that bytes once sent cannot be zeroed. These calls serve
 * the profiles tiny, portable-tiny and nomul, and every set but saber-r1. For others the size
 * constants do not compile, the size functions give 0, and the calls SABER_ERROR_UNSUPPORTED.
 */
#ifndef SABER_STREAM_H
#define SABER_STREAM_H

#include "saber/saber.h"

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

/* No callback is asked to move more at a time. Each size is a multiple of 8. */
#define SABER_STREAM_PIECE_BYTES 128

/* Each callback moves all `size` bytes and gives 0, or else fails: then no other is made, and the
 * call gives SABER_ERROR_CALLBACK. One that the call does not need may be null. Callbacks run on
 * the call's stack, and must return. Buffers to fill come zeroed. */
typedef struct {
    /* The next bytes of the ciphertext, or of the public key. Each passes once, in order. */
    int (*send)(void *user, const uint8_t *bytes, size_t size);
    int (*receive)(void *user, uint8_t *bytes, size_t size);
    /* Bytes of the key, if the call is given a null one. Some are read twice. */
    int (*read_key)(void *user, size_t offset, uint8_t *bytes, size_t size);
    /* For a watchdog or a scheduler: at most one product of polynomials lies between two. */
    int (*yield)(void *user);
    void *user;
} saber_io;

/* Sends saber_ct_bytes(set) bytes. */
saber_status saber_stream_encaps(const saber_ctx *ctx, const saber_io *io,
                                 uint8_t ss[SABER_SS_BYTES], const uint8_t *pk, size_t pk_len,
                                 const uint8_t coins[SABER_ENCAPS_COINS_BYTES]);

/* Receives saber_ct_bytes(set) bytes. */
saber_status saber_stream_decaps(const saber_ctx *ctx, const saber_io *io,
                                 uint8_t ss[SABER_SS_BYTES], const uint8_t *sk, size_t sk_len);

/* The same with a private key that is only its seed, the coins of saber_keygen. The first sends
 * saber_pk_bytes(set) bytes. */
saber_status saber_seed_public_key(const saber_ctx *ctx, const saber_io *io,
                                   const uint8_t seed[SABER_KEYGEN_COINS_BYTES]);
saber_status saber_seed_decaps(const saber_ctx *ctx, const saber_io *io, uint8_t ss[SABER_SS_BYTES],
                               const uint8_t seed[SABER_KEYGEN_COINS_BYTES]);

/* Workspaces, as lengths of an array of saber_work and in bytes. The first is the least for
 * saber_stream_*; with the second they hold their whole secret, and are faster; the third is for
 * saber_seed_*, and is the largest. */
#define SABER_STREAM_WORK_LEN(profile, set) \
    ((size_t)SABER_STREAM_WORK_##profile##_(SABER_SET_##set##_) / 8)
#define SABER_STREAM_FASTER_WORK_LEN(profile, set) \
    ((size_t)SABER_STREAM_FASTER_WORK_##profile##_(SABER_SET_##set##_) / 8)
#define SABER_SEED_WORK_LEN(profile, set) \
    ((size_t)SABER_SEED_WORK_##profile##_(SABER_SET_##set##_) / 8)

size_t saber_stream_work_bytes(const saber_set *set, const saber_profile *profile);
size_t saber_stream_faster_work_bytes(const saber_set *set, const saber_profile *profile);
size_t saber_seed_work_bytes(const saber_set *set, const saber_profile *profile);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
