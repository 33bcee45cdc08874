#include "masked/key.h"

#include "bytes.h"
#include "kem/secret_key.h"

/* The magic word and the version. The length tells the set. */
static const _Alignas(4) uint8_t key_header[SABER_MASKED_HEADER_BYTES] = {'S', 'a', 'b', 'e',
                                                                          'r', 'M', 'K', 1};

bool saber_is_masked_key(const uint8_t *key) {
    return !saber_difference(key, key_header, sizeof key_header);
}

/* Gives the `size` clear bytes at `at` in share 0 a mask, which becomes share 1. */
static bool cover(saber_masked_call *call, uint8_t *key, size_t at, size_t size, saber_word *mask) {
    const saber_params *const params = &call->plain.params;

    if (!saber_draw(call, mask, size)) {
        return false;
    }
    saber_xor_share(call, key + at, mask, size);
    saber_copy_share(call, key + at + saber_key_share_size(params), mask, size);
    return true;
}

SABER_NOINLINE saber_status saber_share_key(saber_masked_call *call, uint8_t *key,
                                            const uint8_t *sk) {
    const saber_params *const params = &call->plain.params;
    saber_source s = saber_from_memory(sk);
    saber_word words[SABER_NIBBLE_WORDS];
    size_t at = saber_key_share_at(params, 0);
    uint32_t out_of_range = 0;

    saber_copy(key, key_header, sizeof key_header);
    for (unsigned j = 0; j < params->rank; j++, at += sizeof words) {
        out_of_range |= saber_load_secret(&call->plain, words, &s, NULL);
        for (size_t i = 0; i < SABER_NIBBLE_WORDS; i++) {
            saber_store32(key + at + 4 * i, words[i] ^ 0x88888888);
        }
        if (!cover(call, key, at, sizeof words, words)) {
            return SABER_ERROR_RANDOM;
        }
    }
    saber_copy(key + at, sk + saber_z_at(params), SABER_SEED_BYTES);
    if (!cover(call, key, at, SABER_SEED_BYTES, words)) {
        return SABER_ERROR_RANDOM;
    }
    saber_copy(key + saber_masked_pk_at(params), sk + saber_pk_at(params),
               saber_pk_size(params) + SABER_SEED_BYTES);
    return saber_error_if(out_of_range, SABER_ERROR_KEY_RANGE);
}

bool saber_refresh_key(saber_masked_call *call, uint8_t *key) {
    const saber_params *const params = &call->plain.params;
    saber_word *const mask = (saber_word *)call->work->scratch;

    if (!saber_draw(call, mask, saber_key_share_size(params))) {
        return false;
    }
    SABER_EACH_SHARE(call, i) {
        saber_xor_share(call, key + saber_key_share_at(params, i), mask,
                        saber_key_share_size(params));
    }
    return true;
}
