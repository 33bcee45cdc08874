/* The library's context, for the PROFILE and SET that the build defines. */
#ifndef CONTEXT_H
#define CONTEXT_H

#include <saber/profiles.h>

/* The macros of saber/sizes.h take their arguments as written, so these expand them first. */
#define EXPAND(macro, ...) macro(__VA_ARGS__)
#define JOIN(prefix, name) prefix##name

#define WORK_LEN(set) EXPAND(SABER_WORK_LEN, PROFILE, set)
#define THE_PROFILE (&EXPAND(JOIN, saber_profile_, PROFILE))
#define THE_SET (&EXPAND(JOIN, saber_set_, SET))
#define PK_BYTES EXPAND(SABER_PK_BYTES, SET)
#define SK_BYTES EXPAND(SABER_SK_BYTES, SET)
#define CT_BYTES EXPAND(SABER_CT_BYTES, SET)

#endif
