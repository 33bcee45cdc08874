/* The calls of saber/stream.h: check the arguments, lay out the workspace, leave nothing behind. */
#include "bytes.h"
#include "stream/kem.h"

static bool is_served(const saber_set *set, const saber_profile *profile) {
    const saber_multiplier *const multiplier = profile->by_rows;

    return set->params.matrix != SABER_MATRIX_TRANSPOSED && !multiplier->prepare &&
           multiplier->sum_bytes == SABER_COEFS_BYTES &&
           multiplier->scratch_bytes < SABER_COEFS_BYTES;
}

/* Where the scratch begins. */
static size_t scratch_offset(const saber_params *params, saber_stream_layout layout) {
    return saber_kr_offset(params) + sizeof(saber_kr) + SABER_COEFS_BYTES +
           (size_t)SABER_NIBBLES_BYTES * (layout == SABER_STREAM_LEAST ? 1 : params->rank);
}

/* Without the whole secret, the scratch must have room to sample a part of it. */
static size_t digest_offset(const saber_params *params, const saber_profile *profile,
                            saber_stream_layout layout) {
    const size_t scratch = profile->by_rows->scratch_bytes;
    const size_t sampling =
        layout == SABER_STREAM_LEAST
            ? SABER_STATE_BYTES + (size_t)params->mu * SABER_LANE_BYTES - SABER_SAMPLED_BYTES
            : 0;
    const bool keeps_seed_a = layout == SABER_STREAM_SEED || params->matrix == SABER_MATRIX_INDEXED;

    return scratch_offset(params, layout) + (scratch > sampling ? scratch : sampling) +
           (keeps_seed_a ? SABER_SEED_BYTES : 0);
}

static size_t work_bytes(const saber_set *set, const saber_profile *profile,
                         saber_stream_layout layout) {
    if (!set || !profile || !is_served(set, profile)) {
        return 0;
    }
    return digest_offset(&set->params, profile, layout) +
           (layout == SABER_STREAM_SEED ? sizeof(saber_seed_tail) : SABER_STATE_BYTES);
}

/* At rank 2, holding the whole secret may take less. */
size_t saber_stream_work_bytes(const saber_set *set, const saber_profile *profile) {
    const size_t least = work_bytes(set, profile, SABER_STREAM_LEAST);
    const size_t faster = work_bytes(set, profile, SABER_STREAM_FASTER);

    return least < faster ? least : faster;
}

size_t saber_stream_faster_work_bytes(const saber_set *set, const saber_profile *profile) {
    return work_bytes(set, profile, SABER_STREAM_FASTER);
}

size_t saber_seed_work_bytes(const saber_set *set, const saber_profile *profile) {
    return work_bytes(set, profile, SABER_STREAM_SEED);
}

/* `stream` has its io and its key. A workspace that allows it is laid out to be faster. */
SABER_NOINLINE static saber_status begin(saber_stream *stream, const saber_ctx *ctx,
                                         saber_stream_layout layout, bool arguments_given) {
    if (!saber_is_complete(ctx) || !arguments_given || !(stream->key || stream->io->read_key)) {
        return SABER_ERROR_NULL;
    }
    if (!is_served(ctx->set, ctx->profile)) {
        return SABER_ERROR_UNSUPPORTED;
    }
    if (layout == SABER_STREAM_LEAST &&
        ctx->work_size >= work_bytes(ctx->set, ctx->profile, SABER_STREAM_FASTER)) {
        layout = SABER_STREAM_FASTER;
    }
    if (ctx->work_size < work_bytes(ctx->set, ctx->profile, layout)) {
        return SABER_ERROR_WORKSPACE;
    }
    uint8_t *const work = (uint8_t *)ctx->work;
    saber_begin_call(&stream->call, ctx);
    stream->other_state = (void *)(work + digest_offset(&ctx->set->params, ctx->profile, layout));
    stream->other_rate = stream->other_position = 0;
    stream->product.sum = saber_kr_of(&stream->call) + 1;
    stream->product.scratch = work + scratch_offset(&ctx->set->params, layout);
    stream->product.unpack = ctx->profile->codec->unpack;
    stream->product.mark = &stream->call.hash.mark;
    stream->layout = (uint8_t)layout;
    stream->failed = false;
    return SABER_OK;
}

/* `status` may depend on a secret. */
SABER_INLINE saber_status end(const saber_stream *stream, uint8_t *ss, saber_status status) {
    const saber_ctx *const ctx = stream->call.ctx;

    saber_wipe_lanes(ctx->work, work_bytes(ctx->set, ctx->profile, stream->layout));
    saber_wipe_stack(&stream->call.hash.mark);
    if (stream->failed) {
        saber_wipe(ss, SABER_SS_BYTES);
        return SABER_ERROR_CALLBACK;
    }
    return status;
}

static saber_status refuse(uint8_t *ss, saber_status error) {
    saber_wipe(ss, SABER_SS_BYTES);
    return error;
}

saber_status saber_stream_encaps(const saber_ctx *ctx, const saber_io *io,
                                 uint8_t ss[SABER_SS_BYTES], const uint8_t *pk, size_t pk_len,
                                 const uint8_t coins[SABER_ENCAPS_COINS_BYTES]) {
    saber_stream stream;
    stream.io = io;
    stream.key = pk;
    const saber_status error =
        begin(&stream, ctx, SABER_STREAM_LEAST, io && io->send && ss && coins);

    if (error || pk_len != saber_pk_size(&stream.call.params)) {
        return refuse(ss, error ? error : SABER_ERROR_INPUT_LENGTH);
    }
    saber_stream_kem_encaps(&stream, ss, coins);
    return end(&stream, ss, SABER_OK);
}

saber_status saber_stream_decaps(const saber_ctx *ctx, const saber_io *io,
                                 uint8_t ss[SABER_SS_BYTES], const uint8_t *sk, size_t sk_len) {
    saber_stream stream;
    stream.io = io;
    stream.key = sk;
    const saber_status error = begin(&stream, ctx, SABER_STREAM_LEAST, io && io->receive && ss);

    if (error || sk_len != saber_sk_size(&stream.call.params)) {
        return refuse(ss, error ? error : SABER_ERROR_INPUT_LENGTH);
    }
    return end(&stream, ss, saber_stream_kem_decaps(&stream, ss));
}

saber_status saber_seed_public_key(const saber_ctx *ctx, const saber_io *io,
                                   const uint8_t seed[SABER_KEYGEN_COINS_BYTES]) {
    saber_stream stream;
    stream.io = io;
    stream.key = seed;
    const saber_status error = begin(&stream, ctx, SABER_STREAM_SEED, io && io->send);

    if (error) {
        return error;
    }
    saber_seed_kem_public_key(&stream);
    return end(&stream, NULL, SABER_OK);
}

saber_status saber_seed_decaps(const saber_ctx *ctx, const saber_io *io, uint8_t ss[SABER_SS_BYTES],
                               const uint8_t seed[SABER_KEYGEN_COINS_BYTES]) {
    saber_stream stream;
    stream.io = io;
    stream.key = seed;
    const saber_status error = begin(&stream, ctx, SABER_STREAM_SEED, io && io->receive && ss);

    if (error) {
        return refuse(ss, error);
    }
    saber_seed_kem_decaps(&stream, ss);
    return end(&stream, ss, SABER_OK);
}
