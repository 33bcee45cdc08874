/* The Fujisaki-Okamoto transform, which makes the KEM from the encryption of pke.c. The three
 * functions are not inlined, so that their frames lie in the stack that is wiped afterwards. */
#include "kem/kem.h"

#include "bytes.h"
#include "kem/pke.h"

/* ss = H(K | H(ct)) */
SABER_INLINE void derive(saber_call *call, uint8_t *ss, const uint8_t *k, const uint8_t *ct) {
    saber_hash_h(&call->hash, ss, ct, saber_ct_size(&call->params));
    saber_hash_both(&call->hash, SABER_H, ss, k, ss);
}

/* A key that comes with tables has it already. */
SABER_INLINE const uint8_t *hash_of_pk(saber_call *call, uint8_t *temp,
                                       const saber_encaps_job *job) {
    if (job->tables) {
        return job->pk + saber_pk_size(&call->params);
    }
    saber_hash_h(&call->hash, temp, job->pk, saber_pk_size(&call->params));
    return temp;
}

SABER_NOINLINE void saber_kem_keygen(saber_call *call, const saber_keygen_job *job) {
    const saber_params *const params = &call->params;

    saber_pke_keygen(call, job); /* pk = b | seedA, and sk begins with s */
    saber_copy(job->sk + saber_pk_at(params), job->pk, saber_pk_size(params));
    saber_hash_h(&call->hash, job->sk + saber_pk_hash_at(params), job->pk, saber_pk_size(params));
    saber_copy(job->sk + saber_z_at(params), job->coins->z, SABER_SEED_BYTES);
}

SABER_NOINLINE void saber_kem_encaps(saber_call *call, const saber_encaps_job *job) {
    saber_kr *const kr = saber_kr_of(call);
    uint8_t *const m = job->ss; /* until ss is derived */
    saber_writer ct = saber_write_to(job->ct);

    saber_hash_h(&call->hash, m, job->coins, SABER_ENCAPS_COINS_BYTES);
    const uint8_t *const pk_hash = hash_of_pk(call, kr->r, job); /* where r will be */
    saber_hash_both(&call->hash, SABER_G, kr, m, pk_hash);       /* (K, r) = G(m | H(pk)) */
    saber_encrypt(call, &ct.sink, job->pk, job->tables, m, kr->r);
    derive(call, job->ss, kr->k, job->ct);
}

SABER_NOINLINE saber_status saber_kem_decaps(saber_call *call, const saber_decaps_job *job) {
    const saber_params *const params = &call->params;
    saber_kr *const kr = saber_kr_of(call);
    uint8_t *const m = job->ss; /* until ss is derived */
    saber_comparer again = saber_compare_with(job->ct);

    const uint32_t out_of_range = saber_decrypt(call, m, job->ct, job->sk);
    saber_hash_both(&call->hash, SABER_G, kr, m, job->sk + saber_pk_hash_at(params));
    saber_encrypt(call, &again.sink, job->sk + saber_pk_at(params), job->tables, m, kr->r);
    /* Implicit rejection: K = z, if the ciphertexts differ. */
    saber_replace_if(kr->k, job->sk + saber_z_at(params), again.difference);
    derive(call, job->ss, kr->k, job->ct);
    saber_clear_if(job->ss, SABER_SS_BYTES, out_of_range);
    return saber_error_if(out_of_range, SABER_ERROR_KEY_RANGE);
}
