/* Stands for a chip's own permutation: it counts its calls, and works on a copy on its stack. */
#include "kernels.h"
#include "saber/sha3.h"

static unsigned permutations;

static void permute_a_copy(uint64_t state[SABER_STATE_LANES], saber_watermark *mark) {
    volatile uint64_t deep[8 * SABER_STATE_LANES];

    saber_note_stack(mark, 0);
    saber_keccak_portable.permute(state, mark);
    for (size_t i = 0; i < SABER_STATE_LANES; i++) {
        deep[i] = state[i];
        state[i] = deep[i];
    }
    permutations++;
}

const saber_profile *probe_with_own_keccak(void) {
    static saber_profile_storage storage;

    permutations = 0;
    return saber_profile_with_keccak(&storage, &saber_profile_fast, permute_a_copy);
}

unsigned probe_own_permutations(void) {
    return permutations;
}
