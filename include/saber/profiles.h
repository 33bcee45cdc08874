/* Every profile, for those who compare them. Most programs want fast, small or tiny. */
#ifndef SABER_PROFILES_H
#define SABER_PROFILES_H

#include "saber/saber.h"

/* SABER_FOR_EACH_PROFILE(X) calls X for each profile of this core: X(strategy3_ntt6) stands for
 * saber_profile_strategy3_ntt6, whose name is "strategy3-ntt6". docs/c-api.md describes them. */
#include "saber/generated/profiles.h"

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

#define SABER_DECLARE_(name) extern const saber_profile saber_profile_##name;
SABER_FOR_EACH_PROFILE(SABER_DECLARE_)

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
