/* The Saber key encapsulation mechanism.
 *
 *     static saber_work work[SABER_WORK_LEN(small, saber)];
 *     saber_ctx ctx = {&saber_set_saber, &saber_profile_small, work, sizeof work};
 *     saber_keygen(&ctx, pk, sizeof pk, sk, sizeof sk, coins96);
 *     saber_encaps(&ctx, ct, sizeof ct, ss, pk, pk_len, coins32);
 *     saber_decaps(&ctx, ss, ct, ct_len, sk, sk_len);
 *
 * Rules for every call:
 *  - It returns SABER_OK, which is 0, or an error. After an error its outputs are all zero.
 *  - Byte buffers need no alignment. Outputs and the workspace must overlap no other argument.
 *  - Inputs are never written. Outputs serve as scratch until the call returns.
 *  - The workspace is wiped before return. Calls may run at once if each has its own.
 *  - Coins must be secret, uniformly random and never used twice.
 */
#ifndef SABER_SABER_H
#define SABER_SABER_H

#include <stddef.h>
#include <stdint.h>

#include "saber/sizes.h"

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

#define SABER_VERSION "0.2.0"

typedef enum {
    SABER_OK = 0,
    SABER_ERROR_NULL = 1,         /* an argument, or a field of the context, is null */
    SABER_ERROR_INPUT_LENGTH = 2, /* a key or ciphertext has not the set's exact length */
    SABER_ERROR_OUTPUT_SIZE = 3,  /* an output buffer is too small */
    SABER_ERROR_WORKSPACE = 4,    /* the workspace is too small */
    SABER_ERROR_KEY_RANGE = 5,    /* a coefficient of the secret key is out of range */
    SABER_ERROR_KEY_HASH = 6,     /* the hash in the secret key is not that of its public key */
    SABER_ERROR_RANDOM = 7,       /* only from saber/nist.h and saber/masked.h: no randomness */
    SABER_ERROR_CPU = 8,          /* the profile needs instructions that this CPU lacks */
    SABER_ERROR_EXPANDED_KEY = 9, /* only from saber/bulk.h: not expanded by this set and profile */
    SABER_ERROR_CALLBACK = 10,    /* only from saber/stream.h: a callback failed */
    SABER_ERROR_UNSUPPORTED = 11, /* this call does not serve that set, profile or kind */
    SABER_ERROR_PREPARED_KEY = 12, /* only from saber/prepared.h: not a prepared key of this set */
    SABER_ERROR_MASKED_KEY = 13    /* only from saber/masked.h: not a masked key */
} saber_status;

/* A set decides the bytes on the wire. Sets do not interoperate. Choose saber_set_lightsaber,
 * saber_set_saber or saber_set_firesaber, unless you need to match other software. */
typedef struct saber_set saber_set;

/* A profile decides the cost in time and memory, and never changes a byte. Choose
 * saber_profile_fast, saber_profile_small or saber_profile_tiny; saber/profiles.h has more.
 * The linker keeps only the sets and profiles that a program names. */
typedef struct saber_profile saber_profile;

#include "saber/generated/names.h"

/* A workspace is an array of these. */
typedef struct {
    uint64_t opaque;
} saber_work;

typedef struct {
    const saber_set *set;
    const saber_profile *profile;
    saber_work *work;
    size_t work_size; /* in bytes */
} saber_ctx;

/* Writes saber_pk_bytes(set) and saber_sk_bytes(set) bytes. The coins are the specification's d,
 * sigma and z. The same coins give the same keys, so they can be stored in place of the secret key.
 */
saber_status saber_keygen(const saber_ctx *ctx, uint8_t *pk, size_t pk_size, uint8_t *sk,
                          size_t sk_size, const uint8_t coins[SABER_KEYGEN_COINS_BYTES]);

/* Writes saber_ct_bytes(set) bytes for the owner of pk, and the secret that they will share. */
saber_status saber_encaps(const saber_ctx *ctx, uint8_t *ct, size_t ct_size,
                          uint8_t ss[SABER_SS_BYTES], const uint8_t *pk, size_t pk_len,
                          const uint8_t coins[SABER_ENCAPS_COINS_BYTES]);

/* An altered ciphertext is no error: it gives an unrelated secret, in the same time. A key whose
 * s is out of range is one, though the specification would take it. */
saber_status saber_decaps(const saber_ctx *ctx, uint8_t ss[SABER_SS_BYTES], const uint8_t *ct,
                          size_t ct_len, const uint8_t *sk, size_t sk_len);

/* For a key that comes from storage. Decapsulation checks the range but trusts the hash. */
saber_status saber_check_secret_key(const saber_ctx *ctx, const uint8_t *sk, size_t sk_len);

/* Sizes for a set chosen at run time; 0 for a null argument. saber/sizes.h has the constants. */
size_t saber_pk_bytes(const saber_set *set);
size_t saber_sk_bytes(const saber_set *set);
size_t saber_ct_bytes(const saber_set *set);
size_t saber_work_bytes(const saber_set *set, const saber_profile *profile);

/* Names, such as "saber-plus3" and "small". A lookup gives null for an unknown name or past the
 * last index, and links all that it could return. */
const char *saber_set_name(const saber_set *set);
const saber_set *saber_set_by_name(const char *name);
const saber_set *saber_set_by_index(size_t index);
const char *saber_profile_name(const saber_profile *profile);
const saber_profile *saber_profile_by_name(const char *name);
const saber_profile *saber_profile_by_index(size_t index);

/* The kernels that `fast` runs on here, such as "armv7em", "avx512" or "portable": docs/targets.md.
 */
const char *saber_kernels_name(void);

/* A short phrase in lower case. */
const char *saber_status_text(saber_status status);

/* Zeroes memory in a way that the compiler keeps: for coins, keys and shared secrets. */
void saber_wipe(void *buffer, size_t size);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
