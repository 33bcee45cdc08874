/* What the steps of one call share. It lies on the stack, and holds nothing secret. */
#ifndef SABER_CALL_H
#define SABER_CALL_H

#include "kem/jobs.h"

typedef struct {
    saber_hash hash;
    saber_params params; /* a copy, since flash may be slow to read */
    const saber_ctx *ctx;
} saber_call;

SABER_INLINE bool saber_is_complete(const saber_ctx *ctx) {
    return ctx && ctx->set && ctx->profile && ctx->work;
}

/* The checks that every public call begins with. */
saber_status saber_check_context(const saber_ctx *ctx, bool buffers_given);

/* run.h has saber_end_call. */
void saber_begin_call(saber_call *call, const saber_ctx *ctx);

/* The workspace holds the state of the hash, the carry of a paired or doubled matrix, K, and
 * then the polynomials of schedule.c. Those overwrite r, which the XOF has absorbed by then. */
enum { SABER_CARRY_LANES = 10, SABER_CARRY_BYTES = SABER_CARRY_LANES * SABER_LANE_BYTES };

SABER_INLINE size_t saber_kr_offset(const saber_params *params) {
    return SABER_STATE_BYTES + (params->matrix == SABER_MATRIX_PAIRED    ? SABER_CARRY_BYTES
                                : params->matrix == SABER_MATRIX_DOUBLED ? SABER_LANE_BYTES
                                                                         : 0);
}

SABER_INLINE uint8_t *saber_carry_of(const saber_call *call) {
    return (uint8_t *)call->ctx->work + SABER_STATE_BYTES;
}

SABER_INLINE saber_kr *saber_kr_of(const saber_call *call) {
    return (void *)((uint8_t *)call->hash.state + saber_kr_offset(&call->params));
}

#endif
