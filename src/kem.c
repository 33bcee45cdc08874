#include "kem.h"

#include "bytes.h"
#include "pke.h"
#include "secret_key.h"

/* None of these is inlined, so that their frames lie where saber_wipe_stack reaches. */

static uint8_t *start_job(saber_job *job, const saber_ctx *ctx) {
    job->params = ctx->set->params;
    job->profile = ctx->profile;
    saber_sponge_attach(&job->sponge, ctx->profile->keccak, ctx->work);
    return saber_pair(job);
}

/* ss = H(K | H(ct)), where K is the first half of the pair. */
static void derive_secret(saber_job *job, uint8_t *ss, const uint8_t *ct, size_t ct_bytes) {
    saber_hash_h(&job->sponge, saber_pair(job) + SABER_SEED_BYTES, ct, ct_bytes);
    saber_hash_h(&job->sponge, ss, saber_pair(job), SABER_PAIR_BYTES);
}

SABER_NOINLINE void saber_kem_keygen(const saber_ctx *ctx, uint8_t *pk, uint8_t *sk,
                                     const uint8_t *coins) {
    saber_job job;
    start_job(&job, ctx);
    saber_pke_keygen(&job, pk, sk, coins);

    const size_t pk_bytes = saber_pk_bytes(ctx->set);
    uint8_t *const tail = sk + saber_secret_bytes(&job.params) + pk_bytes;
    saber_copy(pk + pk_bytes - SABER_SEED_BYTES, saber_pair(&job), SABER_SEED_BYTES);
    saber_copy(tail - pk_bytes, pk, pk_bytes);
    saber_hash_h(&job.sponge, tail, pk, pk_bytes);
    saber_copy(tail + SABER_SEED_BYTES, coins + SABER_PAIR_BYTES, SABER_SEED_BYTES);
}

SABER_NOINLINE void saber_kem_encaps(const saber_ctx *ctx, uint8_t *ct, uint8_t *ss,
                                     const uint8_t *pk, const uint8_t *coins) {
    saber_job job;
    uint8_t *const pair = start_job(&job, ctx), *const message = ss;

    saber_hash_h(&job.sponge, message, coins, SABER_SEED_BYTES);
    saber_copy(pair, message, SABER_SEED_BYTES);
    saber_hash_h(&job.sponge, pair + SABER_SEED_BYTES, pk, saber_pk_bytes(ctx->set));
    saber_hash_g(&job.sponge, pair);
    saber_pke_encrypt(&job, ct, NULL, pk, message, pair + SABER_SEED_BYTES);
    derive_secret(&job, ss, ct, saber_ct_bytes(ctx->set));
}

SABER_NOINLINE saber_status saber_kem_decaps(const saber_ctx *ctx, uint8_t *ss, const uint8_t *ct,
                                             const uint8_t *sk) {
    saber_job job;
    uint8_t *const pair = start_job(&job, ctx), *const message = ss;
    const uint8_t *const pk = sk + saber_secret_bytes(&job.params);
    const uint8_t *const pk_hash = pk + saber_pk_bytes(ctx->set);

    saber_pke_decrypt(&job, message, ct, sk);
    const uint32_t out_of_range = saber_mask_if_nonzero(job.fault);

    saber_copy(pair, message, SABER_SEED_BYTES);
    saber_copy(pair + SABER_SEED_BYTES, pk_hash, SABER_SEED_BYTES);
    saber_hash_g(&job.sponge, pair);
    saber_pke_encrypt(&job, NULL, ct, pk, message, pair + SABER_SEED_BYTES);
    saber_select_seed(pair, pk_hash + SABER_SEED_BYTES, saber_mask_if_nonzero(job.fault));
    derive_secret(&job, ss, ct, saber_ct_bytes(ctx->set));

    for (size_t i = 0; i < SABER_SS_BYTES; i++) {
        ss[i] &= (uint8_t)~out_of_range;
    }
    return (saber_status)(out_of_range & SABER_ERROR_KEY_RANGE);
}

SABER_NOINLINE saber_status saber_kem_check_key(const saber_ctx *ctx, const uint8_t *sk) {
    saber_job job;
    uint8_t *const hash = start_job(&job, ctx), *const arena = saber_arena(&job);
    const uint8_t *const pk = sk + saber_secret_bytes(&job.params);
    const size_t pk_bytes = saber_pk_bytes(ctx->set);

    job.secret = sk;
    job.fault = 0;
    for (unsigned i = 0; i < job.params.rank; i++) {
        saber_load_secret(&job, i, (void *)arena, arena + SABER_NIBBLES_BYTES);
    }
    saber_hash_h(&job.sponge, hash, pk, pk_bytes);

    const uint32_t out_of_range = saber_mask_if_nonzero(job.fault);
    const uint32_t wrong_hash =
        saber_mask_if_nonzero(saber_difference(hash, pk + pk_bytes, SABER_SEED_BYTES));
    return (saber_status)((out_of_range & SABER_ERROR_KEY_RANGE) |
                          (~out_of_range & wrong_hash & SABER_ERROR_KEY_HASH));
}
