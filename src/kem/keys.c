/* As in kem.c, the two calls are not inlined, so that their frames are wiped afterwards. */
#include "kem/keys.h"

#include "bytes.h"
#include "kem/expand.h"
#include "kem/secret_key.h"

static saber_status check_range(saber_call *call, const uint8_t *sk) {
    uint8_t *const temp = (uint8_t *)(saber_kr_of(call) + 1);
    saber_source key = saber_from_memory(sk);
    uint32_t out_of_range = 0;

    for (unsigned j = 0; j < call->params.rank; j++) {
        out_of_range |= saber_load_secret(call, (void *)(temp + SABER_CHUNK_BYTES), &key, temp);
    }
    return saber_error_if(out_of_range, SABER_ERROR_KEY_RANGE);
}

SABER_NOINLINE saber_status saber_check_key(saber_call *call, const uint8_t *sk) {
    const saber_params *const params = &call->params;
    const saber_status range = check_range(call, sk);
    uint8_t *const pk_hash = saber_kr_of(call)->r;

    saber_hash_h(&call->hash, pk_hash, sk + saber_pk_at(params), saber_pk_size(params));
    const uint32_t difference =
        saber_difference(pk_hash, sk + saber_pk_hash_at(params), SABER_SEED_BYTES);
    return (saber_status)(range | saber_error_if(difference & ~saber_mask_if_nonzero(range),
                                                 SABER_ERROR_KEY_HASH));
}

SABER_NOINLINE saber_status saber_expand_key(saber_call *call, const saber_expand_job *job) {
    const saber_params *const params = &call->params;
    saber_matrix a;

    saber_matrix_from_seed(&a, call, job->pk + saber_b_size(params));
    saber_start_matrix(&a);
    for (size_t i = 0; i < params->rank; i++) {
        for (size_t j = 0; j < params->rank; j++) { /* a transposition is its own inverse */
            uint8_t *const entry =
                job->tables + saber_times(saber_entry_in_stream(params, i, j), SABER_Q_POLY_BYTES);
            saber_source_read(&a.source, entry, SABER_ENTRY_LANES);
        }
    }
    if (job->sk) {
        return check_range(call, job->sk);
    }
    saber_hash_h(&call->hash, job->pk_hash, job->pk, saber_pk_size(params));
    return SABER_OK;
}
