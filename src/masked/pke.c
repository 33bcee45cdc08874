#include "masked/pke.h"

#include "bytes.h"
#include "kem/expand.h"
#include "masked/rounding.h"
#include "masked/secrets.h"
#include "masked/sponge.h"
#include "share_kernels.h"

SABER_NOINLINE static void multiply_share(const saber_product *product) {
    SABER_SHARE_MULTIPLIER.multiply(product);
}

/* The other share will use the same scratch. */
SABER_NOINLINE static void finish_share(const saber_product *product) {
    SABER_SHARE_MULTIPLIER.finish(product->sum, product->scratch, product->mark);
    saber_wipe_lanes(product->scratch, SABER_N * sizeof(saber_residue));
}

/* Sets the sums to the next public vector times the secret one. */
static void inner_product(saber_masked_call *call, saber_source *source, uint8_t width) {
    saber_masked_work *const work = call->work;
    saber_product product;

    product.scratch = work->scratch;
    product.source = source;
    product.unpack = call->plain.ctx->profile->codec->unpack;
    product.mark = saber_mark_of(call);
    product.width = width;
    for (unsigned j = 0; j < call->plain.params.rank; j++) {
        product.first = j == 0;
        SABER_SHARE_MULTIPLIER.read(&product);
        SABER_EACH_SHARE(call, i) {
            product.sum = work->sums[i];
            product.secret = work->secrets[j][i];
            multiply_share(&product);
        }
    }
    SABER_EACH_SHARE(call, i) {
        product.sum = work->sums[i];
        finish_share(&product);
    }
}

bool saber_masked_decrypt(saber_masked_call *call, const uint8_t *ct, const uint8_t *key) {
    const saber_params *const params = &call->plain.params;
    saber_source b_prime = saber_from_memory(ct);

    for (unsigned j = 0; j < params->rank; j++) {
        if (!saber_masked_load_secret(call, j, key)) {
            return false;
        }
    }
    inner_product(call, &b_prime, SABER_P_BITS);
    return saber_masked_recover_message(call, ct + saber_b_size(params));
}

bool saber_masked_encrypt_and_compare(saber_masked_call *call, const uint8_t *ct,
                                      const uint8_t *pk) {
    const saber_params *const params = &call->plain.params;
    saber_source b = saber_from_memory(pk);
    saber_matrix a;

    if (!saber_masked_start(call, SABER_XOF, &call->work->sampling.r, NULL) ||
        !saber_begin_comparison(call)) {
        return false;
    }
    for (unsigned j = 0; j < params->rank; j++) { /* s' = Secret(r) */
        if (!saber_masked_sample_secret(call, j)) {
            return false;
        }
    }
    saber_matrix_from_seed(&a, &call->plain, pk + saber_b_size(params));
    saber_start_matrix(&a);
    for (unsigned i = 0; i < params->rank; i++, ct += SABER_P_POLY_BYTES) {
        inner_product(call, &a.source, SABER_Q_BITS); /* b' = (A s' + h1) >> 3 */
        if (!saber_compare_rounded(call, ct, SABER_ROUNDING_OF_B, NULL)) {
            return false;
        }
    }
    inner_product(call, &b, SABER_P_BITS); /* cm = (b . s' - 512 m + h1) >> (10 - t) */
    return saber_compare_rounded(call, ct, saber_rounding_of_cm(params), &call->work->m) &&
           saber_end_comparison(call);
}
