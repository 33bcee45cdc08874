/* Sizes as constants, for static buffers.
 *
 * `set` and `profile` are the ends of the objects' names, as in SABER_PK_BYTES(saber_plus3) and
 * SABER_WORK_LEN(small, saber). The set `any` gives the largest size of all sets.
 * No size here grows in a later release. Names that end in an underscore are private.
 */
#ifndef SABER_SIZES_H
#define SABER_SIZES_H

#include "saber/workspace.h"

#define SABER_SS_BYTES 32
#define SABER_KEYGEN_COINS_BYTES 96
#define SABER_ENCAPS_COINS_BYTES 32

#define SABER_PK_BYTES(set) SABER_SET_##set##_(SABER_PK_)
#define SABER_SK_BYTES(set) SABER_SET_##set##_(SABER_SK_)
#define SABER_CT_BYTES(set) SABER_SET_##set##_(SABER_CT_)

/* The workspace, in bytes and as the length of an array of saber_work. */
#define SABER_WORK_BYTES(profile, set) SABER_WORK_(SABER_SET_##set##_, SABER_WORK_##profile##_)
#define SABER_WORK_LEN(profile, set) (SABER_WORK_(SABER_SET_##set##_, SABER_WORK_##profile##_) / 8)

/* Each set hands f its rank, the bits of cm, the bits of s in a key, and its kind of matrix. */
#define SABER_SET_lightsaber_(f) f(2, 3, 13, SABER_PLAIN_)
#define SABER_SET_saber_(f) f(3, 4, 13, SABER_PLAIN_)
#define SABER_SET_firesaber_(f) f(4, 6, 13, SABER_PLAIN_)
#define SABER_SET_lightsaber_plus1_(f) f(2, 3, 4, SABER_PAIRED_)
#define SABER_SET_lightsaber_plus2_(f) f(2, 3, 4, SABER_PAIRED_)
#define SABER_SET_lightsaber_plus3_(f) f(2, 3, 4, SABER_INDEXED_)
#define SABER_SET_saber_plus1_(f) f(3, 4, 4, SABER_PAIRED_)
#define SABER_SET_saber_plus2_(f) f(3, 4, 4, SABER_PAIRED_)
#define SABER_SET_saber_plus3_(f) f(3, 4, 4, SABER_INDEXED_)
#define SABER_SET_firesaber_plus1_(f) f(4, 6, 4, SABER_PAIRED_)
#define SABER_SET_firesaber_plus2_(f) f(4, 6, 4, SABER_PAIRED_)
#define SABER_SET_firesaber_plus3_(f) f(4, 6, 4, SABER_INDEXED_)
#define SABER_SET_saber_r1_(f) f(3, 4, 13, SABER_TRANSPOSED_)
#define SABER_SET_saber_sharp_(f) f(3, 4, 13, SABER_PLAIN_)
#define SABER_SET_any_(f)                                                          \
    SABER_MAX_(SABER_MAX_(f(4, 6, 13, SABER_PAIRED_), f(4, 6, 4, SABER_INDEXED_)), \
               f(3, 4, 13, SABER_TRANSPOSED_))

#define SABER_PK_(rank, t_bits, s_bits, matrix) ((size_t)320 * (rank) + 32)
#define SABER_SK_(rank, t_bits, s_bits, matrix) ((size_t)32 * (10 + (s_bits)) * (rank) + 96)
#define SABER_CT_(rank, t_bits, s_bits, matrix) ((size_t)32 * (10 * (rank) + (t_bits)))
#define SABER_WORK_(set, profile) ((size_t)set(profile))

#endif
