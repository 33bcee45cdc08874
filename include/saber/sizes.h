/* Sizes as constants, for static buffers.
 *
 * `set` and `profile` are the ends of the objects' names, as in SABER_PK_BYTES(saber_plus3) and
 * SABER_WORK_LEN(small, saber). The set `any` gives the largest size of all sets.
 * No size here grows in a later release. Names that end in an underscore are private.
 */
#ifndef SABER_SIZES_H
#define SABER_SIZES_H

#include "saber/generated/sizes.h"

#define SABER_SS_BYTES 32
#define SABER_KEYGEN_COINS_BYTES 96
#define SABER_ENCAPS_COINS_BYTES 32

#define SABER_PK_BYTES(set) ((size_t)SABER_PK_(SABER_SET_##set##_))
#define SABER_SK_BYTES(set) ((size_t)SABER_SK_(SABER_SET_##set##_))
#define SABER_CT_BYTES(set) ((size_t)SABER_CT_(SABER_SET_##set##_))

/* The workspace, in bytes and as the length of an array of saber_work. */
#define SABER_WORK_BYTES(profile, set) ((size_t)SABER_WORK_##profile##_(SABER_SET_##set##_))
#define SABER_WORK_LEN(profile, set) ((size_t)SABER_WORK_##profile##_(SABER_SET_##set##_) / 8)

#endif
