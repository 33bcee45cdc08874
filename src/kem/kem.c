#include "kem/kem.h"

#include "kem/expand.h"
#include "kem/pke.h"
#include "kem/secret_key.h"
#include "kem/transform.h"

static uint8_t *start_job(saber_job *job, const saber_ctx *ctx) {
    job->params = ctx->set->params;
    job->profile = ctx->profile;
    saber_sponge_attach(&job->sponge, ctx->profile->keccak, ctx->work);
    return saber_pair(job);
}

/* The transform's steps for one exchange. Their state is a job, or begins with one. */
typedef struct {
    saber_job job;
    const uint8_t *matrix;
} job_with_matrix;

static inline uint8_t *job_pair(void *job) {
    return saber_pair(job);
}

static inline void job_hash_h(void *job, saber_outputs out, saber_inputs in, size_t size) {
    saber_hash_h(&((saber_job *)job)->sponge, out.first, in.first, size);
}

static inline void job_hash_g(void *job) {
    saber_hash_g(&((saber_job *)job)->sponge, saber_pair(job));
}

static inline void job_keygen(void *job, uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    saber_pke_keygen(job, pk, sk, coins);
}

static inline void job_encrypt(void *job, uint8_t *ct, const uint8_t *expected, saber_inputs pk,
                               uint8_t *message) {
    saber_pke_encrypt(job, ct, expected, pk.first, message, saber_pair(job) + SABER_SEED_BYTES);
}

static inline void job_encrypt_stored(void *job, uint8_t *ct, const uint8_t *expected,
                                      saber_inputs pk, uint8_t *message) {
    saber_pke_encrypt_stored(job, ct, expected, pk.first, message,
                             saber_pair(job) + SABER_SEED_BYTES, ((job_with_matrix *)job)->matrix);
}

static inline void job_decrypt(void *job, uint8_t *message, const uint8_t *ct, saber_inputs sk) {
    saber_pke_decrypt(job, message, ct, sk.first);
}

static inline uint32_t job_fault(void *job, size_t exchange) {
    (void)exchange;
    return ((saber_job *)job)->fault;
}

static const saber_steps plain_steps = {job_pair,    job_hash_h,  job_hash_g, job_keygen,
                                        job_encrypt, job_decrypt, job_fault};
static const saber_steps stored_steps = {job_pair,           job_hash_h,  job_hash_g, NULL,
                                         job_encrypt_stored, job_decrypt, job_fault};

SABER_INLINE saber_run run_alone(saber_job *job, const saber_ctx *ctx, bool expanded) {
    start_job(job, ctx);
    return (saber_run){
        expanded ? &stored_steps : &plain_steps, job, ctx, &job->params, 1, expanded};
}

/* None of these is inlined, so that their frames lie where saber_wipe_stack reaches. */

SABER_NOINLINE void saber_kem_keygen(const saber_ctx *ctx, uint8_t *pk, uint8_t *sk,
                                     const uint8_t *coins) {
    saber_job job;
    saber_transform_keygen(run_alone(&job, ctx, false), pk, sk, coins);
}

SABER_NOINLINE void saber_kem_encaps(const saber_ctx *ctx, uint8_t *ct, uint8_t *ss,
                                     const uint8_t *pk, const uint8_t *coins) {
    saber_job job;
    saber_transform_encaps(run_alone(&job, ctx, false), ct, ss, pk, coins);
}

SABER_NOINLINE saber_status saber_kem_decaps(const saber_ctx *ctx, uint8_t *ss, const uint8_t *ct,
                                             const uint8_t *sk) {
    saber_job job;
    return saber_transform_decaps(run_alone(&job, ctx, false), ss, ct, sk);
}

SABER_NOINLINE void saber_kem_encaps_stored(const saber_ctx *ctx, uint8_t *ct, uint8_t *ss,
                                            const uint8_t *pk, const uint8_t *matrix,
                                            const uint8_t *coins) {
    job_with_matrix state;
    state.matrix = matrix;
    saber_transform_encaps(run_alone(&state.job, ctx, true), ct, ss, pk, coins);
}

SABER_NOINLINE saber_status saber_kem_decaps_stored(const saber_ctx *ctx, uint8_t *ss,
                                                    const uint8_t *ct, const uint8_t *sk,
                                                    const uint8_t *matrix) {
    job_with_matrix state;
    state.matrix = matrix;
    return saber_transform_decaps(run_alone(&state.job, ctx, true), ss, ct, sk);
}

SABER_NOINLINE void saber_kem_store_matrix(const saber_ctx *ctx, uint8_t *matrix,
                                           const uint8_t *pk) {
    saber_job job;
    saber_source source = {&job.sponge, 0, NULL, NULL};

    start_job(&job, ctx);
    job.matrix_seed = pk + saber_vector_bytes(&job.params);
    const bool transposed = job.params.matrix == SABER_MATRIX_TRANSPOSED;
    for (unsigned i = 0; i < job.params.rank; i++) {
        for (unsigned j = 0; j < job.params.rank; j++) {
            const size_t place = transposed ? j * job.params.rank + i : i * job.params.rank + j;
            saber_open_entry(&job, &source, i, j);
            saber_source_read(&source, matrix + place * SABER_Q_POLY_BYTES,
                              SABER_Q_POLY_BYTES / SABER_LANE_BYTES);
        }
    }
}

SABER_NOINLINE void saber_kem_hash_key(const saber_ctx *ctx, uint8_t *hash, const uint8_t *pk) {
    saber_job job;
    start_job(&job, ctx);
    saber_hash_h(&job.sponge, hash, pk, saber_pk_bytes(ctx->set));
}

SABER_NOINLINE uint32_t saber_kem_check_range(const saber_ctx *ctx, const uint8_t *sk) {
    saber_job job;

    start_job(&job, ctx);
    job.secret = sk;
    job.fault = 0;
    for (unsigned i = 0; i < job.params.rank; i++) {
        uint8_t *const arena = saber_arena(&job);
        saber_load_secret(&job, i, (void *)arena, arena + SABER_NIBBLES_BYTES);
    }
    return saber_mask_if_nonzero(job.fault);
}

SABER_NOINLINE saber_status saber_kem_check_key(const saber_ctx *ctx, const uint8_t *sk) {
    const uint8_t *const pk = sk + saber_secret_bytes(&ctx->set->params);
    uint8_t *const hash = (uint8_t *)ctx->work + SABER_STATE_BYTES;
    const uint32_t out_of_range = saber_kem_check_range(ctx, sk);

    saber_kem_hash_key(ctx, hash, pk);
    const uint32_t wrong_hash = saber_mask_if_nonzero(
        saber_difference(hash, pk + saber_pk_bytes(ctx->set), SABER_SEED_BYTES));
    return (saber_status)((out_of_range & SABER_ERROR_KEY_RANGE) |
                          (~out_of_range & wrong_hash & SABER_ERROR_KEY_HASH));
}
