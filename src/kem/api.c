/* The calls of saber/saber.h: check the arguments, run the job, leave nothing behind. */
#include "kem/run.h"

size_t saber_pk_bytes(const saber_set *set) {
    return set ? saber_pk_size(&set->params) : 0;
}

size_t saber_sk_bytes(const saber_set *set) {
    return set ? saber_sk_size(&set->params) : 0;
}

size_t saber_ct_bytes(const saber_set *set) {
    return set ? saber_ct_size(&set->params) : 0;
}

size_t saber_work_bytes(const saber_set *set, const saber_profile *profile) {
    return set && profile ? saber_work_size(set, profile, false) : 0;
}

saber_status saber_keygen(const saber_ctx *ctx, uint8_t *pk, size_t pk_size, uint8_t *sk,
                          size_t sk_size, const uint8_t coins[SABER_KEYGEN_COINS_BYTES]) {
    saber_keygen_job job = {.pk = pk, .sk = sk, .coins = (const saber_keygen_coins *)coins};
    saber_status status = saber_check_context(ctx, pk && sk && coins);
    saber_call call;

    if (!status && (pk_size < saber_pk_bytes(ctx->set) || sk_size < saber_sk_bytes(ctx->set))) {
        status = SABER_ERROR_OUTPUT_SIZE;
    }
    if (status) {
        saber_wipe(job.pk, pk_size);
        saber_wipe(job.sk, sk_size);
        return status;
    }
    saber_begin_call(&call, ctx);
    saber_run_keygen(&call, &job, 1);
    saber_end_call(&call, false);
    return SABER_OK;
}

saber_status saber_encaps(const saber_ctx *ctx, uint8_t *ct, size_t ct_size,
                          uint8_t ss[SABER_SS_BYTES], const uint8_t *pk, size_t pk_len,
                          const uint8_t coins[SABER_ENCAPS_COINS_BYTES]) {
    saber_encaps_job job = {.ct = ct, .ss = ss, .pk = pk, .tables = NULL, .coins = coins};
    saber_status status = saber_check_context(ctx, ct && ss && pk && coins);
    saber_call call;

    if (!status && pk_len != saber_pk_bytes(ctx->set)) {
        status = SABER_ERROR_INPUT_LENGTH;
    }
    if (!status && ct_size < saber_ct_bytes(ctx->set)) {
        status = SABER_ERROR_OUTPUT_SIZE;
    }
    if (status) {
        saber_wipe(job.ct, ct_size);
        saber_wipe(job.ss, SABER_SS_BYTES);
        return status;
    }
    saber_begin_call(&call, ctx);
    saber_run_encaps(&call, &job, 1);
    saber_end_call(&call, false);
    return SABER_OK;
}

saber_status saber_decaps(const saber_ctx *ctx, uint8_t ss[SABER_SS_BYTES], const uint8_t *ct,
                          size_t ct_len, const uint8_t *sk, size_t sk_len) {
    saber_decaps_job job = {.ss = ss, .ct = ct, .sk = sk, .tables = NULL};
    saber_status status = saber_check_context(ctx, ss && ct && sk);
    saber_call call;

    if (!status && (ct_len != saber_ct_bytes(ctx->set) || sk_len != saber_sk_bytes(ctx->set))) {
        status = SABER_ERROR_INPUT_LENGTH;
    }
    if (status) {
        saber_wipe(job.ss, SABER_SS_BYTES);
        return status;
    }
    saber_begin_call(&call, ctx);
    status = saber_run_decaps(&call, &job, 1);
    saber_end_call(&call, false);
    return status;
}

saber_status saber_check_secret_key(const saber_ctx *ctx, const uint8_t *sk, size_t sk_len) {
    saber_status status = saber_check_context(ctx, sk != NULL);
    saber_call call;

    if (!status && sk_len != saber_sk_bytes(ctx->set)) {
        status = SABER_ERROR_INPUT_LENGTH;
    }
    if (status) {
        return status;
    }
    saber_begin_call(&call, ctx);
    status = saber_check_key(&call, sk);
    saber_end_call(&call, false);
    return status;
}
