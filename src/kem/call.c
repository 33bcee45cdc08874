#include "flags.h"
#include "kem/run.h"

saber_status saber_check_context(const saber_ctx *ctx, bool buffers_given) {
    SABER_REQUIRE_ASSEMBLY();
    if (!saber_is_complete(ctx) || !buffers_given) {
        return SABER_ERROR_NULL;
    }
    if (!SABER_CPU_SUITS(ctx->profile)) {
        return SABER_ERROR_CPU;
    }
    return ctx->work_size < saber_work_size(ctx->set, ctx->profile, false) ? SABER_ERROR_WORKSPACE
                                                                           : SABER_OK;
}

void saber_begin_call(saber_call *call, const saber_ctx *ctx) {
    saber_hash_attach(&call->hash, ctx->set->details->symmetric, ctx->profile->keccak, ctx->work);
    call->params = ctx->set->params;
    call->ctx = ctx;
}
