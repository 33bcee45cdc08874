/* The public calls: check the arguments, run the transform, leave nothing behind. */
#include "kem/call.h"
#include "kem/kem.h"

saber_status saber_check_context(const saber_ctx *ctx, bool buffers_given) {
    if (!ctx || !ctx->set || !ctx->profile || !ctx->work || !buffers_given) {
        return SABER_ERROR_NULL;
    }
    if (SABER_NEEDS_ENGINE(ctx->profile) && !saber_running_engine(ctx->profile)) {
        return SABER_ERROR_CPU;
    }
    return ctx->work_size < saber_work_bytes(ctx->set, ctx->profile) ? SABER_ERROR_WORKSPACE
                                                                     : SABER_OK;
}

saber_status saber_keygen(const saber_ctx *ctx, uint8_t *pk, size_t pk_size, uint8_t *sk,
                          size_t sk_size, const uint8_t coins[SABER_KEYGEN_COINS_BYTES]) {
    saber_status status = saber_check_context(ctx, pk && sk && coins);

    if (!status && (pk_size < saber_pk_bytes(ctx->set) || sk_size < saber_sk_bytes(ctx->set))) {
        status = SABER_ERROR_OUTPUT_SIZE;
    }
    if (status) {
        saber_wipe(pk, pk_size);
        saber_wipe(sk, sk_size);
        return status;
    }
    const saber_engine *engine = saber_running_engine(ctx->profile);
    if (engine) {
        engine->keygen(ctx, 1, pk, sk, coins);
    } else {
        saber_kem_keygen(ctx, pk, sk, coins);
    }
    saber_clean_up(ctx, engine, saber_work_bytes(ctx->set, ctx->profile), 0);
    return SABER_OK;
}

/* Apart, so that its registers do not widen the frame under which the transform runs. */
SABER_NOINLINE static saber_status check_encaps(const saber_ctx *ctx, bool buffers_given,
                                                size_t ct_size, size_t pk_len) {
    const saber_status status = saber_check_context(ctx, buffers_given);

    if (status) {
        return status;
    }
    if (pk_len != saber_pk_bytes(ctx->set)) {
        return SABER_ERROR_INPUT_LENGTH;
    }
    return ct_size < saber_ct_bytes(ctx->set) ? SABER_ERROR_OUTPUT_SIZE : SABER_OK;
}

saber_status saber_encaps(const saber_ctx *ctx, uint8_t *ct, size_t ct_size,
                          uint8_t ss[SABER_SS_BYTES], const uint8_t *pk, size_t pk_len,
                          const uint8_t coins[SABER_ENCAPS_COINS_BYTES]) {
    const saber_status status = check_encaps(ctx, ct && ss && pk && coins, ct_size, pk_len);

    if (status) {
        saber_wipe(ct, ct_size);
        saber_wipe(ss, SABER_SS_BYTES);
        return status;
    }
    const saber_engine *engine = saber_running_engine(ctx->profile);
    if (engine) {
        engine->encaps(ctx, 1, ct, ss, pk, NULL, coins);
    } else {
        saber_kem_encaps(ctx, ct, ss, pk, coins);
    }
    saber_clean_up(ctx, engine, saber_work_bytes(ctx->set, ctx->profile), 0);
    return SABER_OK;
}

saber_status saber_decaps(const saber_ctx *ctx, uint8_t ss[SABER_SS_BYTES], const uint8_t *ct,
                          size_t ct_len, const uint8_t *sk, size_t sk_len) {
    saber_status status = saber_check_context(ctx, ss && ct && sk);

    if (!status && (ct_len != saber_ct_bytes(ctx->set) || sk_len != saber_sk_bytes(ctx->set))) {
        status = SABER_ERROR_INPUT_LENGTH;
    }
    if (status) {
        saber_wipe(ss, SABER_SS_BYTES);
        return status;
    }
    const saber_engine *engine = saber_running_engine(ctx->profile);
    if (engine) {
        status = engine->decaps(ctx, 1, ss, ct, sk, NULL);
    } else {
        status = saber_kem_decaps(ctx, ss, ct, sk);
    }
    saber_clean_up(ctx, engine, saber_work_bytes(ctx->set, ctx->profile), 0);
    return status;
}

saber_status saber_check_secret_key(const saber_ctx *ctx, const uint8_t *sk, size_t sk_len) {
    saber_status status = saber_check_context(ctx, sk != NULL);

    if (!status && sk_len != saber_sk_bytes(ctx->set)) {
        status = SABER_ERROR_INPUT_LENGTH;
    }
    if (status) {
        return status;
    }
    status = saber_kem_check_key(ctx, sk);
    saber_clean_up(ctx, NULL, saber_work_bytes(ctx->set, ctx->profile), 0);
    return status;
}
