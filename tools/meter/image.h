/* The context of a bench image, for one PROFILE and SET. */
#ifndef IMAGE_H
#define IMAGE_H

#include <saber/profiles.h>

#define EXPAND(macro, ...) macro(__VA_ARGS__)
#define CONTEXT_OF(work_len, profile, set)          \
    static saber_work work[work_len(profile, set)]; \
    static const saber_ctx ctx = {&saber_set_##set, &saber_profile_##profile, work, sizeof work}
#define CONTEXT(work_len) EXPAND(CONTEXT_OF, work_len, PROFILE, SET)

enum {
    PK_BYTES = EXPAND(SABER_PK_BYTES, SET),
    SK_BYTES = EXPAND(SABER_SK_BYTES, SET),
    CT_BYTES = EXPAND(SABER_CT_BYTES, SET)
};

#endif
