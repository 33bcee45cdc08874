/* The four operations, on arguments that have been checked. If a callback fails, ss is noise. */
#ifndef SABER_STREAM_KEM_H
#define SABER_STREAM_KEM_H

#include "stream/stream.h"

void saber_stream_kem_encaps(saber_stream *stream, uint8_t *ss, const uint8_t *coins);

/* Gives SABER_ERROR_KEY_RANGE, without a branch, if s is out of range. Then ss is zero. */
saber_status saber_stream_kem_decaps(saber_stream *stream, uint8_t *ss);

/* The key of these two is a saber_keygen_coins. They hold their secret, and keep seedA. */
void saber_seed_kem_public_key(saber_stream *stream);
void saber_seed_kem_decaps(saber_stream *stream, uint8_t *ss);

/* What their workspace ends with, in place of the digest's state alone. */
typedef struct {
    union {
        saber_coef v[SABER_N]; /* b . s' */
        struct {
            saber_lane digest[SABER_STATE_LANES];
            uint8_t cm[SABER_COEFS_BYTES - SABER_STATE_BYTES];
        };
    };
    uint8_t ct_hash[SABER_SEED_BYTES];
} saber_seed_tail;

/* The end of both decapsulations, once the digest has taken the re-encryption:
 * ss = H(K | H(ct)), with z for K unless the two ciphertexts have the same hash. */
void saber_conclude_decaps(saber_stream *stream, uint8_t *ss, uint8_t *k, const uint8_t *ct_hash);

#endif
