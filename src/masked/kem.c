/* The transform of kem/kem.c, on shares. Each step gives false if it got no randomness. */
#include "masked/kem.h"

#include "masked/key.h"
#include "masked/pke.h"
#include "masked/sponge.h"

/* (K, r) = G(m | H(pk)) */
static bool hash_g(saber_masked_call *call, const uint8_t *pk_hash) {
    if (!saber_masked_start(call, SABER_G, &call->work->m, pk_hash)) {
        return false;
    }
    saber_squeeze_seed(call, &call->work->k);
    saber_squeeze_seed(call, &call->work->sampling.r);
    return true;
}

/* Implicit rejection: K = z, if the ciphertexts differ. */
static void select_key(saber_masked_call *call, const uint8_t *key) {
    saber_masked_work *const work = call->work;
    saber_shared_seed *const z = &work->m;

    saber_mark_stack(saber_mark_of(call), SABER_GADGETS_FRAME);
    SABER_EACH_SHARE(call, i) {
        saber_copy_share(call, z->share[i], key + saber_masked_z_at(&call->plain.params, i),
                         SABER_SEED_BYTES);
    }
    saber_gadget_replace_seed(work->k.share[0], z->share[0], work->differs, saber_mark_of(call));
}

/* ss = H(K | H(ct)) */
static bool derive(saber_masked_call *call, uint8_t *ss_shares, const uint8_t *ct) {
    saber_hash_h(&call->plain.hash, ss_shares, ct, saber_ct_size(&call->plain.params));
    if (!saber_masked_start(call, SABER_H, &call->work->k, ss_shares)) {
        return false;
    }
    saber_squeeze_seed(call, ss_shares);
    return true;
}

/* Not inlined, so that its frame lies in the stack that is wiped afterwards. */
SABER_NOINLINE bool saber_masked_kem_decaps(saber_masked_call *call, uint8_t *ss_shares,
                                            const uint8_t *ct, uint8_t *key) {
    const saber_params *const params = &call->plain.params;
    const uint8_t *const pk = key + saber_masked_pk_at(params);

    if (!saber_refresh_key(call, key) || !saber_masked_decrypt(call, ct, key) ||
        !hash_g(call, pk + saber_pk_size(params)) ||
        !saber_masked_encrypt_and_compare(call, ct, pk)) {
        return false;
    }
    select_key(call, key);
    return derive(call, ss_shares, ct);
}
