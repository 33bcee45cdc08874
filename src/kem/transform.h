/* The Fujisaki-Okamoto transform. Plain calls, expanded keys and batches all run this text.
 *
 * It acts on `count` exchanges in step, through hashes and an encryption that its caller supplies.
 * It is inlined, so with one exchange and constant steps no loop or indirect call is left.
 */
#ifndef SABER_TRANSFORM_H
#define SABER_TRANSFORM_H

#include "bytes.h"
#include "kem/sets.h"

/* One field of each exchange: that of exchange i begins at first + i * stride. */
typedef struct {
    uint8_t *first;
    size_t stride;
} saber_outputs;

typedef struct {
    const uint8_t *first;
    size_t stride;
} saber_inputs;

#define SABER_TO(first, stride) ((saber_outputs){first, stride})
#define SABER_FROM(first, stride) ((saber_inputs){first, stride})

/* Each step acts on every exchange, as its namesake in sponge.h or pke.h does on one. An exchange
 * has a pair of seeds in the workspace, and Encrypt takes its coins from the second. */
typedef struct {
    uint8_t *(*pairs)(void *state);
    void (*hash_h)(void *state, saber_outputs out, saber_inputs in, size_t size);
    void (*hash_g)(void *state);
    void (*keygen)(void *state, uint8_t *pk, uint8_t *sk, const uint8_t *coins);
    void (*encrypt)(void *state, uint8_t *ct, const uint8_t *expected, saber_inputs pk,
                    uint8_t *messages);
    void (*decrypt)(void *state, uint8_t *messages, const uint8_t *ct, saber_inputs sk);
    uint32_t (*fault)(void *state, size_t exchange); /* of the last encryption or decryption */
} saber_steps;

typedef struct {
    const saber_steps *steps;
    void *state;
    const saber_ctx *ctx;
    const saber_params *params;
    size_t count;
    bool expanded; /* all exchanges have the one key, and H(pk) follows pk */
} saber_run;

SABER_INLINE saber_outputs saber_pair_half(saber_run run, size_t half) {
    return SABER_TO(run.steps->pairs(run.state) + half * SABER_SEED_BYTES, SABER_PAIR_BYTES);
}

SABER_INLINE void saber_copy_each(saber_run run, saber_outputs out, saber_inputs in, size_t size) {
    for (size_t i = 0; i < run.count; i++) {
        saber_copy(out.first + i * out.stride, in.first + i * in.stride, size);
    }
}

/* With H(pk) in the pair: (K, r) = G(m | H(pk)), then Encrypt(pk, m, r). */
SABER_INLINE void saber_seal(saber_run run, uint8_t *ct, const uint8_t *expected, saber_inputs pk,
                             uint8_t *messages) {
    saber_copy_each(run, saber_pair_half(run, 0), SABER_FROM(messages, SABER_SEED_BYTES),
                    SABER_SEED_BYTES);
    run.steps->hash_g(run.state);
    run.steps->encrypt(run.state, ct, expected, pk, messages);
}

/* With K in the pair: ss = H(K | H(ct)). */
SABER_INLINE void saber_derive(saber_run run, uint8_t *ss, const uint8_t *ct) {
    const size_t ct_bytes = saber_ct_bytes(run.ctx->set);

    run.steps->hash_h(run.state, saber_pair_half(run, 1), SABER_FROM(ct, ct_bytes), ct_bytes);
    run.steps->hash_h(run.state, SABER_TO(ss, SABER_SS_BYTES),
                      SABER_FROM(run.steps->pairs(run.state), SABER_PAIR_BYTES), SABER_PAIR_BYTES);
}

SABER_INLINE void saber_transform_keygen(saber_run run, uint8_t *pk, uint8_t *sk,
                                         const uint8_t *coins) {
    run.steps->keygen(run.state, pk, sk, coins);

    const size_t pk_bytes = saber_pk_bytes(run.ctx->set);
    const size_t sk_bytes = saber_secret_bytes(run.params) + pk_bytes + SABER_PAIR_BYTES;
    uint8_t *const tail = sk + saber_secret_bytes(run.params) + pk_bytes;
    saber_copy_each(run, SABER_TO(pk + pk_bytes - SABER_SEED_BYTES, pk_bytes),
                    SABER_FROM(run.steps->pairs(run.state), SABER_PAIR_BYTES), SABER_SEED_BYTES);
    saber_copy_each(run, SABER_TO(tail - pk_bytes, sk_bytes), SABER_FROM(pk, pk_bytes), pk_bytes);
    run.steps->hash_h(run.state, SABER_TO(tail, sk_bytes), SABER_FROM(pk, pk_bytes), pk_bytes);
    saber_copy_each(run, SABER_TO(tail + SABER_SEED_BYTES, sk_bytes),
                    SABER_FROM(coins + SABER_PAIR_BYTES, SABER_KEYGEN_COINS_BYTES),
                    SABER_SEED_BYTES);
}

/* Here and below, ss holds the message until it is derived. */
SABER_INLINE void saber_transform_encaps(saber_run run, uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                         const uint8_t *coins) {
    run.steps->hash_h(run.state, SABER_TO(ss, SABER_SS_BYTES),
                      SABER_FROM(coins, SABER_ENCAPS_COINS_BYTES), SABER_ENCAPS_COINS_BYTES);

    const size_t pk_bytes = saber_pk_bytes(run.ctx->set), stride = run.expanded ? 0 : pk_bytes;
    if (run.expanded) {
        saber_copy_each(run, saber_pair_half(run, 1), SABER_FROM(pk + pk_bytes, 0),
                        SABER_SEED_BYTES);
    } else {
        run.steps->hash_h(run.state, saber_pair_half(run, 1), SABER_FROM(pk, stride), pk_bytes);
    }
    saber_seal(run, ct, NULL, SABER_FROM(pk, stride), ss);
    saber_derive(run, ss, ct);
}

SABER_INLINE saber_status saber_transform_decaps(saber_run run, uint8_t *ss, const uint8_t *ct,
                                                 const uint8_t *sk) {
    const uint8_t *const pk = sk + saber_secret_bytes(run.params);
    const uint8_t *const pk_hash = pk + saber_pk_bytes(run.ctx->set);
    const size_t stride = run.expanded ? 0 : (size_t)(pk_hash - sk) + SABER_PAIR_BYTES;
    uint32_t out_of_range = 0;

    run.steps->decrypt(run.state, ss, ct, SABER_FROM(sk, stride));
    for (size_t i = 0; i < run.count; i++) {
        out_of_range |= saber_mask_if_nonzero(run.steps->fault(run.state, i));
    }
    saber_copy_each(run, saber_pair_half(run, 1), SABER_FROM(pk_hash, stride), SABER_SEED_BYTES);
    saber_seal(run, NULL, ct, SABER_FROM(pk, stride), ss);
    for (size_t i = 0; i < run.count; i++) { /* K gives way to z if the ciphertexts differ */
        saber_select_seed(run.steps->pairs(run.state) + i * SABER_PAIR_BYTES,
                          pk_hash + i * stride + SABER_SEED_BYTES,
                          saber_mask_if_nonzero(run.steps->fault(run.state, i)));
    }
    saber_derive(run, ss, ct);
    saber_clear_if(ss, run.count * SABER_SS_BYTES, out_of_range);
    return (saber_status)(out_of_range & SABER_ERROR_KEY_RANGE);
}

#endif
