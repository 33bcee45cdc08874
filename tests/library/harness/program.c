/* What a program brings to a build of the matrix. */
#include "saber/profiles.h"

#define SIZE_OF(profile) SABER_WORK_BYTES(profile, saber),
#define ANY_OF(profile) SABER_WORK_BYTES(profile, any),

/* By saber_profile_by_index: the constant for one set, and the largest. */
size_t program_work_bytes(size_t profile, int any) {
    static const size_t sizes[] = {SABER_FOR_EACH_PROFILE(SIZE_OF)};
    static const size_t largest[] = {SABER_FOR_EACH_PROFILE(ANY_OF)};
    return (any ? largest : sizes)[profile];
}

#if !defined(__linux__) /* for -fstack-protector */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__attribute__((used)) const uintptr_t __stack_chk_guard = 0x5AFE0A0D;

__attribute__((used)) void __stack_chk_fail(void) {
    __builtin_trap();
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#endif
