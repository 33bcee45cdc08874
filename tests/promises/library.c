/* The library's functions, types and constants, as release 0.1.0 declared them. */
#include <saber/bulk.h>
#include <saber/nist.h>

#include "released.h"

#define IS(name, value) _Static_assert((name) == (value), #name)

/* clang-format off */
IS(SABER_OK, 0); IS(SABER_ERROR_NULL, 1); IS(SABER_ERROR_INPUT_LENGTH, 2);
IS(SABER_ERROR_OUTPUT_SIZE, 3); IS(SABER_ERROR_WORKSPACE, 4); IS(SABER_ERROR_KEY_RANGE, 5);
IS(SABER_ERROR_KEY_HASH, 6); IS(SABER_ERROR_RANDOM, 7); IS(SABER_ERROR_CPU, 8);
IS(SABER_ERROR_EXPANDED_KEY, 9);
IS(SABER_SS_BYTES, 32); IS(SABER_KEYGEN_COINS_BYTES, 96); IS(SABER_ENCAPS_COINS_BYTES, 32);
IS(CRYPTO_PUBLICKEYBYTES, 992); IS(CRYPTO_SECRETKEYBYTES, 2304); IS(CRYPTO_CIPHERTEXTBYTES, 1088);
IS(CRYPTO_BYTES, 32);
/* clang-format on */
const char released_texts[] = SABER_VERSION CRYPTO_ALGNAME;

#define UNIT(type, kind)                    \
    IS(sizeof(type), 8);                    \
    IS(_Alignof(type), _Alignof(uint64_t)); \
    IS(8 * SABER_##kind##_LEN(fast, any), SABER_##kind##_BYTES(fast, any))
UNIT(saber_work, WORK);
UNIT(saber_work, BATCH_WORK);
UNIT(saber_expanded_pk, EXPANDED_PK);
UNIT(saber_expanded_sk, EXPANDED_SK);

typedef const saber_set *set;
typedef const saber_profile *profile;
typedef struct {
    set set;
    profile profile;
    saber_work *work;
    size_t work_size;
} released_ctx;
IS(sizeof(saber_ctx), sizeof(released_ctx));
SAME_FIELD(saber_ctx, set);
SAME_FIELD(saber_ctx, profile);
SAME_FIELD(saber_ctx, work);
SAME_FIELD(saber_ctx, work_size);

#define ADDRESS(name) &saber_profile_##name,
const profile released_profiles[] = {SABER_FOR_EACH_PROFILE(ADDRESS)};

#define CALL(name, ...) FUNCTION(saber_status, saber_##name, const saber_ctx *, __VA_ARGS__)
typedef const saber_expanded_pk *public_key;
typedef const saber_expanded_sk *secret_key;
CALL(keygen, out, size_t, out, size_t, in);
CALL(encaps, out, size_t, out, in, size_t, in);
CALL(decaps, out, in, size_t, in, size_t);
CALL(check_secret_key, in, size_t);
CALL(expand_pk, saber_expanded_pk *, size_t, in, size_t);
CALL(expand_sk, saber_expanded_sk *, size_t, in, size_t);
CALL(encaps_expanded, out, size_t, out, public_key, size_t, in);
CALL(decaps_expanded, out, in, size_t, secret_key, size_t);
CALL(keygen_batch, size_t, out, size_t, out, size_t, in, size_t);
CALL(encaps_batch, size_t, out, size_t, out, size_t, in, size_t, in, size_t);
CALL(decaps_batch, size_t, out, size_t, in, size_t, in, size_t);
CALL(encaps_expanded_batch, size_t, out, size_t, out, size_t, public_key, size_t, in, size_t);
CALL(decaps_expanded_batch, size_t, out, size_t, in, size_t, secret_key, size_t);

FUNCTION(size_t, saber_pk_bytes, set);
FUNCTION(size_t, saber_sk_bytes, set);
FUNCTION(size_t, saber_ct_bytes, set);
FUNCTION(size_t, saber_work_bytes, set, profile);
FUNCTION(size_t, saber_batch_work_bytes, set, profile);
FUNCTION(size_t, saber_expanded_pk_bytes, set, profile);
FUNCTION(size_t, saber_expanded_sk_bytes, set, profile);
FUNCTION(const char *, saber_set_name, set);
FUNCTION(set, saber_set_by_name, const char *);
FUNCTION(set, saber_set_by_index, size_t);
FUNCTION(const char *, saber_profile_name, profile);
FUNCTION(profile, saber_profile_by_name, const char *);
FUNCTION(profile, saber_profile_by_index, size_t);
FUNCTION(const char *, saber_status_text, saber_status);
FUNCTION(void, saber_wipe, void *, size_t);

FUNCTION(int, crypto_kem_keypair, out, out);
FUNCTION(int, crypto_kem_enc, out, out, in);
FUNCTION(int, crypto_kem_dec, out, in, in);

int randombytes(unsigned char *buffer, unsigned long long length) {
    (void)buffer;
    return length > 0;
}
