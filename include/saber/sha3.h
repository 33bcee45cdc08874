/* SHA-3 and SHAKE (FIPS 202) over a profile's Keccak, so that firmware need not carry a second one.
 * The rules of saber/saber.h hold here too, but there is no workspace.
 *
 *     saber_sha3_state hash;
 *     saber_sha3_start(&hash, &saber_profile_tiny, SABER_SHA3_256);
 *     saber_sha3_absorb(&hash, message, message_len);     // any number of times
 *     saber_sha3_finish(&hash, digest, 32);
 */
#ifndef SABER_SHA3_H
#define SABER_SHA3_H

#include "saber/saber.h"

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

typedef enum { SABER_SHA3_256 = 1, SABER_SHA3_512, SABER_SHAKE128, SABER_SHAKE256 } saber_sha3_kind;

/* As secret as what it has absorbed. A copy goes on from the same point. */
typedef struct {
    uint64_t opaque[27];
} saber_sha3_state;

/* Gives SABER_ERROR_UNSUPPORTED for an unknown kind. After any error the state is zero, and the
 * calls below give SABER_ERROR_NULL for it: it is enough to check the last of them. */
saber_status saber_sha3_start(saber_sha3_state *state, const saber_profile *profile,
                              saber_sha3_kind kind);

/* `in` may be null if its length is 0. */
saber_status saber_sha3_absorb(saber_sha3_state *state, const void *in, size_t in_len);

/* Writes out_len bytes, which must be 32 for SHA3-256 and 64 for SHA3-512, and wipes the state. */
saber_status saber_sha3_finish(saber_sha3_state *state, uint8_t *out, size_t out_len);

/* A chip's own Keccak-f[1600], such as an accelerator's. Lane (x, y) is state[x + 5 * y]. It must
 * take constant time, and leave nothing of the state in the hardware. */
typedef struct saber_watermark saber_watermark;
typedef void saber_permutation(uint64_t state[25], saber_watermark *mark);

/* A permutation calls this first. The library then wipes its frame along with its own, and the
 * further bytes of stack that the functions which it calls may use. */
void saber_note_stack(saber_watermark *mark, size_t further_bytes);

typedef struct {
    uintptr_t opaque[16];
} saber_profile_storage;

/* A profile like `base`, with the same workspace, that hashes with `permute`; null for a null
 * argument. It lies in `storage`, which must then stay where it is. */
const saber_profile *saber_profile_with_keccak(saber_profile_storage *storage,
                                               const saber_profile *base,
                                               saber_permutation *permute);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
