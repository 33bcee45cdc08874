/* A profile over a chip's own permutation, for saber/sha3.h. */
#include "bytes.h"
#include "kernels.h"
#include "saber/sha3.h"

typedef struct SABER_MAY_ALIAS {
    saber_profile profile;
    saber_keccak keccak;
} own_profile;

_Static_assert(sizeof(own_profile) <= sizeof(saber_profile_storage), "the public size is fixed");

const saber_profile *saber_profile_with_keccak(saber_profile_storage *storage,
                                               const saber_profile *base,
                                               saber_permutation *permute) {
    own_profile *const own = (void *)storage;

    if (!storage || !base || !permute) {
        return NULL;
    }
    saber_copy_struct(&own->profile, base, sizeof *base);
    own->keccak.permute = permute;
    own->keccak.absorb = saber_keccak_absorb;
    own->keccak.extract = saber_keccak_extract;
    own->profile.keccak = &own->keccak;
#if defined(SABER_WIDE) /* src/wide has permutations of its own */
    own->profile.vectors = NULL;
    own->profile.needs_vectors = false;
#endif
    return &own->profile;
}

SABER_NOINLINE void saber_note_stack(saber_watermark *mark, size_t further_bytes) {
    saber_mark_stack(mark, further_bytes);
}
