/* Makes kernels of assembly routines, which cannot mark the stack themselves. */
#ifndef SABER_GLUE_H
#define SABER_GLUE_H

#include "kernels.h"

/* Defines the saber_keccak `name`, from name_permute, name_absorb and name_extract. The last
 * needs no mark, as the function that calls it also calls the permutation. */
#define SABER_ASSEMBLY_KECCAK(name)                                                      \
    void name##_permute(saber_lane state[SABER_STATE_LANES]);                            \
    void name##_absorb(saber_lane *lanes, const uint8_t *in, size_t count);              \
    void name##_extract(uint8_t *out, const saber_lane *lanes, size_t count,             \
                        saber_watermark *unused);                                        \
    static void name##_marked_permute(saber_lane state[SABER_STATE_LANES],               \
                                      saber_watermark *mark) {                           \
        saber_mark_stack(mark, name##_permute_frame);                                    \
        name##_permute(state);                                                           \
    }                                                                                    \
    static void name##_marked_absorb(saber_lane *lanes, const uint8_t *in, size_t count, \
                                     saber_watermark *mark) {                            \
        saber_mark_stack(mark, name##_absorb_frame);                                     \
        name##_absorb(lanes, in, count);                                                 \
    }                                                                                    \
    _Static_assert((int)name##_extract_frame <= (int)name##_permute_frame,               \
                   "extract needs a mark");                                              \
    const saber_keccak name = {name##_marked_permute, name##_marked_absorb, name##_extract}

#endif
