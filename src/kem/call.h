/* How every public call begins and ends. */
#ifndef SABER_CALL_H
#define SABER_CALL_H

#include "bytes.h"
#include "kem/engine.h"

saber_status saber_check_context(const saber_ctx *ctx, bool buffers_given);

/* Inlined, so that the wiped stack begins where the transform's frame began. */
SABER_INLINE void saber_clean_up(const saber_ctx *ctx, const saber_engine *engine,
                                 size_t work_bytes, size_t further_stack_bytes) {
    if (engine) {
        engine->clean_up(ctx->work, work_bytes);
    } else {
        saber_wipe_lanes(ctx->work, work_bytes);
        saber_wipe_stack(ctx->profile->stack_bytes + further_stack_bytes);
    }
}

#endif
