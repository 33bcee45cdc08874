#include "stream/products.h"

#include "bytes.h"
#include "kem/rounding.h"
#include "stream/digest.h"

SABER_NOINLINE void saber_add_term(saber_stream *stream, unsigned term, const saber_nibbles *s) {
    stream->product.secret = s;
    stream->product.first = term == 0;
    if (saber_yield(stream)) {
        stream->call.ctx->profile->by_rows->multiply(&stream->product);
    }
}

SABER_NOINLINE saber_coef *saber_end_sum(saber_stream *stream) {
    const saber_multiplier *const multiplier = stream->call.ctx->profile->by_rows;

    if (multiplier->finish) {
        multiplier->finish(stream->product.sum, stream->product.scratch, stream->product.mark);
    }
    return stream->product.sum;
}

SABER_NOINLINE const uint8_t *saber_round_to_b(saber_stream *stream) {
    saber_writer in_place = saber_write_to(stream->product.sum);

    saber_put_rounded(&stream->call, &in_place.sink, saber_end_sum(stream), SABER_ROUNDING_OF_B);
    return stream->product.sum;
}

/* cm = (v - 512 m + h1) >> (10 - t) */
size_t saber_round_to_cm(saber_stream *stream, uint8_t *out, const uint8_t m[SABER_SEED_BYTES]) {
    saber_coef *const v = saber_end_sum(stream);
    saber_writer cm = saber_write_to(out);

    saber_subtract_message(v, m);
    saber_put_rounded(&stream->call, &cm.sink, v, saber_rounding_of_cm(&stream->call.params));
    return (size_t)(cm.next - out);
}

/* cm is received first, so that the hash does not run beneath the frame of the recovery. */
void saber_round_to_m(saber_stream *stream, uint8_t m[SABER_SEED_BYTES]) {
    const saber_params *const params = &stream->call.params;
    saber_lane *place = stream->other_state;
    saber_source cm = saber_from_memory((uint8_t *)place);

    for (size_t chunk = 0; chunk < SABER_CHUNKS; chunk++, place += params->t_bits) {
        saber_source_read(stream->product.source, (uint8_t *)place, params->t_bits);
    }
    saber_recover_message(params, m, saber_end_sum(stream), &cm, saber_stream_temp(stream),
                          stream->product.mark);
}

void saber_hold_secret(saber_stream *stream, const uint8_t seed[SABER_SEED_BYTES], bool gapped) {
    saber_xof_start(&stream->call.hash, seed);
    for (unsigned j = 0; j < stream->call.params.rank && saber_yield(stream); j++) {
        saber_sample_secret(&stream->call, saber_stream_secret(stream, j), j, gapped,
                            saber_stream_temp(stream));
    }
}

void saber_seek_secret(saber_call *call, const uint8_t r[SABER_SEED_BYTES], unsigned j) {
    const saber_params *const params = &call->params;
    size_t lanes = 0;

    for (unsigned chunk = 0; chunk < j * SABER_CHUNKS; chunk++) {
        lanes += params->mu + (params->gapped_encrypt ? saber_gap_before(params->rank, chunk) : 0);
#if defined(SABER_ARCH_NOMUL) /* -O3 would make a product of this sum */
        lanes = saber_barrier((uint32_t)lanes);
#endif
    }
    saber_xof_start(&call->hash, r);
    saber_xof_read(&call->hash, NULL, lanes);
}

/* Of mu lanes. It begins in the last chunk of the secret, which is sampled in place. */
SABER_INLINE void *sampler_input(const saber_stream *stream) {
    return saber_stream_temp(stream) - SABER_SAMPLED_BYTES;
}

/* Between these two the XOF of A waits in row i, and the secret's borrows a state. In row 0 it is
 * that of the digest, which has not begun. Later it lies in the scratch, which each product
 * overwrites, so that the XOF must start again. */
SABER_NOINLINE static uint8_t pause_matrix(saber_stream *stream, unsigned i, unsigned j) {
    const uint8_t position = stream->call.hash.position;

    if (i == 0) {
        saber_switch_hash(stream);
    } else {
        stream->call.hash.state = (saber_lane *)sampler_input(stream) + stream->call.params.mu;
    }
    if (i > 0 || j == 0) {
        saber_seek_secret(&stream->call, saber_stream_kr(stream)->r, j);
    }
    return position;
}

SABER_NOINLINE static void resume_matrix(saber_stream *stream, unsigned i, uint8_t position) {
    if (i == 0) {
        saber_switch_hash(stream);
    } else {
        stream->call.hash.state = (void *)stream->call.ctx->work;
        stream->call.hash.position = position;
    }
}

SABER_NOINLINE static void put_row(saber_stream *stream, unsigned i, bool sends) {
    const uint8_t *const row = saber_round_to_b(stream);

    if (i == 0) {
        saber_start_digest(stream);
    }
    if (sends) {
        saber_send(stream, row, SABER_P_POLY_BYTES);
    }
    saber_add_to_digest(stream, row, SABER_P_POLY_BYTES);
}

void saber_make_b_prime(saber_stream *stream, bool sends) {
    saber_call *const call = &stream->call;
    saber_matrix a;

    saber_matrix_from_seed(&a, call, saber_stream_seed_a(stream));
    saber_start_matrix(&a);
    saber_multiply_from(stream, &a.source, SABER_Q_BITS);
    for (unsigned i = 0; i < call->params.rank; i++) {
        for (unsigned j = 0; j < call->params.rank; j++) {
            if (!saber_holds_secret(stream) && saber_yield(stream)) {
                const uint8_t position = pause_matrix(stream, i, j);
                saber_sample_secret(call, saber_stream_secret(stream, 0), j,
                                    call->params.gapped_encrypt, sampler_input(stream));
                resume_matrix(stream, i, position);
            }
            saber_add_term(stream, j, saber_stream_secret(stream, j));
        }
        put_row(stream, i, sends);
    }
}
