/* Lets the plain calls feed a watchdog, or give way to a scheduler, with any profile.
 *
 *     static saber_yield_storage storage;
 *     ctx.profile = saber_profile_with_yield(&storage, &saber_profile_small, feed_watchdog, NULL);
 */
#ifndef SABER_YIELD_H
#define SABER_YIELD_H

#include "saber/saber.h"

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

typedef struct {
    uintptr_t opaque[28];
} saber_yield_storage;

/* A profile like `base`, whose workspace serves it, that calls `yield` before each product of
 * polynomials. That runs on the call's stack and must return. The profile lies in `storage`, which
 * must then stay where it is. Null if an argument but `user` is, or if `base` yields already. */
const saber_profile *saber_profile_with_yield(saber_yield_storage *storage,
                                              const saber_profile *base, void (*yield)(void *user),
                                              void *user);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
