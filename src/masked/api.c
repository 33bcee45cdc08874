/* The calls of saber/masked.h: check the arguments, run the steps, leave nothing behind. */
#include "bytes.h"
#include "flags.h"
#include "kem/rounding.h"
#include "masked/kem.h"
#include "masked/key.h"

_Static_assert(sizeof(saber_masked_work) +
                       (size_t)SABER_SHARES * SABER_N * sizeof(saber_residue) * SABER_MAX_RANK ==
                   SABER_MASKED_WORK_LEN(firesaber) * sizeof(saber_work),
               "saber/masked.h has the size of the workspace");

/* The three sets of round 3. */
static bool is_masked(const saber_set *set) {
    return set && set->params.matrix == SABER_MATRIX_PLAIN && set->params.cm_rounding == SABER_H1 &&
           set->details->symmetric == &saber_sha3;
}

size_t saber_masked_key_bytes(const saber_set *set) {
    return is_masked(set) ? saber_masked_key_size(&set->params) : 0;
}

size_t saber_masked_work_bytes(const saber_set *set) {
    const size_t secret = sizeof(saber_residue[SABER_SHARES][SABER_N]);

    return is_masked(set) ? sizeof(saber_masked_work) + set->params.rank * secret : 0;
}

static saber_status begin(saber_masked_call *call, const saber_ctx *ctx, const saber_random *random,
                          bool buffers_given) {
    SABER_REQUIRE_ASSEMBLY();
    if (!saber_is_complete(ctx) || !random || !random->fill || !buffers_given) {
        return SABER_ERROR_NULL;
    }
    if (!is_masked(ctx->set)) {
        return SABER_ERROR_UNSUPPORTED;
    }
    saber_begin_call(&call->plain, ctx);
    saber_reset_mark(&call->earlier);
    call->random = random;
    call->work = (void *)ctx->work;
    return SABER_OK;
}

saber_status saber_mask_key(const saber_ctx *ctx, const saber_random *random, uint8_t *masked_key,
                            size_t masked_key_size, const uint8_t *sk, size_t sk_len) {
    saber_masked_call call;
    saber_status status = begin(&call, ctx, random, masked_key && sk);

    if (!status && sk_len != saber_sk_bytes(ctx->set)) {
        status = SABER_ERROR_INPUT_LENGTH;
    }
    if (!status && masked_key_size < saber_masked_key_bytes(ctx->set)) {
        status = SABER_ERROR_OUTPUT_SIZE;
    }
    if (status) {
        saber_wipe(masked_key, masked_key_size);
        return status;
    }
    status = saber_share_key(&call, masked_key, sk);
    saber_clear_if(masked_key, masked_key_size, status);
    saber_scrub();
    saber_wipe_stack(saber_join_marks(&call));
    return status;
}

saber_status saber_masked_decaps(const saber_ctx *ctx, const saber_random *random,
                                 uint8_t ss_shares[SABER_SS_SHARES_BYTES], const uint8_t *ct,
                                 size_t ct_len, uint8_t *masked_key, size_t masked_key_len) {
    saber_masked_call call;
    saber_status status = begin(&call, ctx, random, ss_shares && ct && masked_key);

    if (!status && ctx->work_size < saber_masked_work_bytes(ctx->set)) {
        status = SABER_ERROR_WORKSPACE;
    }
    if (!status && (ct_len != saber_ct_bytes(ctx->set) ||
                    masked_key_len != saber_masked_key_bytes(ctx->set))) {
        status = SABER_ERROR_INPUT_LENGTH;
    }
    if (!status && !saber_is_masked_key(masked_key)) {
        status = SABER_ERROR_MASKED_KEY;
    }
    if (!status) {
        status = saber_masked_kem_decaps(&call, ss_shares, ct, masked_key) ? SABER_OK
                                                                           : SABER_ERROR_RANDOM;
        saber_wipe_lanes(ctx->work, saber_masked_work_bytes(ctx->set));
        saber_wipe_stack(saber_join_marks(&call));
    }
    if (status) {
        saber_wipe(ss_shares, SABER_SS_SHARES_BYTES);
    }
    return status;
}

void saber_join_shares(uint8_t ss[SABER_SS_BYTES], const uint8_t ss_shares[SABER_SS_SHARES_BYTES]) {
    for (size_t i = 0; i < SABER_SS_BYTES; i++) {
        ss[i] = ss_shares[i] ^ ss_shares[SABER_SS_BYTES + i];
    }
}
