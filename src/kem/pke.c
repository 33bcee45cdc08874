/* Each function feeds the polynomials of a secret to a schedule, and takes the rows of a product
 * from it. A is never held. KeyGen goes by columns, and multiplies as each secret is taken; the
 * others go by rows, and multiply as each row is asked for. schedule.h has the exceptions. */
#include "kem/pke.h"

#include "kem/expand.h"
#include "kem/rounding.h"
#include "kem/schedule.h"
#include "kem/secret_key.h"

void saber_pke_keygen(saber_call *call, const saber_keygen_job *job) {
    const saber_params *const params = &call->params;
    uint8_t *const seed_a = saber_kr_of(call)->k; /* not yet in pk, which will hold sums */
    saber_writer pk = saber_write_to(job->pk);
    saber_schedule product;

    saber_xof_start(&call->hash, job->coins->d); /* seedA = XOF(d) */
    saber_xof_read(&call->hash, seed_a, SABER_SEED_LANES);

    saber_plan_keygen(&product, call, seed_a, job);
    saber_xof_start(&call->hash, job->coins->sigma); /* s = Secret(sigma) */
    for (unsigned j = 0; j < params->rank; j++) {
        saber_nibbles *const s = saber_place_for_secret(&product, j);
        saber_sample_secret(call, s, j, params->gapped_keygen, saber_temp(&product));
        saber_store_secret(call, job->sk, j, s);
        saber_take_secret(&product, j);
    }
    for (unsigned i = 0; i < params->rank; i++) { /* b = (transpose(A) s + h1) >> 3 */
        saber_put_rounded(call, &pk.sink, saber_row(&product, i), SABER_ROUNDING_OF_B);
    }
    pk.sink.put(&pk.sink, seed_a, SABER_SEED_BYTES);
}

void saber_encrypt(saber_call *call, saber_sink *ct, const uint8_t *pk,
                   const uint8_t *stored_matrix, const uint8_t m[SABER_SEED_BYTES],
                   const uint8_t r[SABER_SEED_BYTES]) {
    const saber_params *const params = &call->params;
    saber_source b = saber_from_memory(pk);
    saber_schedule product;

    saber_plan_encrypt(&product, call, pk + saber_b_size(params), stored_matrix, &b);
    saber_xof_start(&call->hash, r); /* s' = Secret(r) */
    for (unsigned j = 0; j < params->rank; j++) {
        saber_nibbles *const s = saber_place_for_secret(&product, j);
        saber_sample_secret(call, s, j, params->gapped_encrypt, saber_temp(&product));
        saber_take_secret(&product, j);
    }
    for (unsigned i = 0; i < params->rank; i++) { /* b' = (A s' + h1) >> 3 */
        saber_put_rounded(call, ct, saber_row(&product, i), SABER_ROUNDING_OF_B);
    }
    saber_coef *const v = saber_inner_product(&product); /* b . s' */
    saber_subtract_message(v, m); /* cm = (v - 512 m + cm_rounding) >> (10 - t) */
    saber_put_rounded(call, ct, v, saber_rounding_of_cm(params));
}

uint32_t saber_decrypt(saber_call *call, uint8_t m[SABER_SEED_BYTES], const uint8_t *ct,
                       const uint8_t *s) {
    const saber_params *const params = &call->params;
    saber_source ciphertext = saber_from_memory(ct), key = saber_from_memory(s);
    saber_schedule product;
    uint32_t out_of_range = 0;

    saber_plan_decrypt(&product, call, &ciphertext);
    for (unsigned j = 0; j < params->rank; j++) {
        saber_nibbles *const place = saber_place_for_secret(&product, j);
        out_of_range |= saber_load_secret(call, place, &key, saber_temp(&product));
        saber_take_secret(&product, j);
    }
    const saber_coef *const v = saber_inner_product(&product); /* b' . s, which leaves cm to read */
    saber_recover_message(params, m, v, &ciphertext, saber_temp(&product), &call->hash.mark);
    return out_of_range;
}
