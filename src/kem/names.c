/* Sets, profiles and errors as text. */
#include "kem/sets.h"
#include "kernels.h"
#include "saber/profiles.h"

#if defined(SABER_WIDE)
#include "vector_kernels.h"
#endif

static bool same_text(const char *a, const char *b) {
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return *a == *b;
}

const char *saber_set_name(const saber_set *set) {
    return set ? set->details->name : NULL;
}

#define SET_ADDRESS(id) &saber_set_##id,

const saber_set *saber_set_by_index(size_t index) {
    static const saber_set *const sets[] = {SABER_FOR_EACH_SET(SET_ADDRESS)};
    return index < sizeof sets / sizeof sets[0] ? sets[index] : NULL;
}

const saber_set *saber_set_by_name(const char *name) {
    const saber_set *set = NULL;
    for (size_t i = 0;
         name && (set = saber_set_by_index(i)) && !same_text(set->details->name, name); i++) {
    }
    return set;
}

const char *saber_profile_name(const saber_profile *profile) {
    return profile ? profile->name : NULL;
}

#define PROFILE_ADDRESS(id) &saber_profile_##id,

const saber_profile *saber_profile_by_index(size_t index) {
    static const saber_profile *const profiles[] = {SABER_FOR_EACH_PROFILE(PROFILE_ADDRESS)};
    return index < sizeof profiles / sizeof profiles[0] ? profiles[index] : NULL;
}

const saber_profile *saber_profile_by_name(const char *name) {
    const saber_profile *profile = NULL;
    for (size_t i = 0;
         name && (profile = saber_profile_by_index(i)) && !same_text(profile->name, name); i++) {
    }
    return profile;
}

const char *saber_kernels_name(void) {
#if defined(SABER_WIDE)
    const saber_vector_kernels *const best = saber_profile_fast.vectors; /* or SABER_NO_ASM */
    const saber_vector_kernels *const kernels = best ? best->for_this_cpu() : NULL;
    return kernels ? kernels->name : "portable";
#else
    return SABER_BACK_END;
#endif
}

const char *saber_status_text(saber_status status) {
    switch (status) {
    case SABER_OK:
        return "success";
    case SABER_ERROR_NULL:
        return "an argument is null";
    case SABER_ERROR_INPUT_LENGTH:
        return "a key or ciphertext has the wrong length";
    case SABER_ERROR_OUTPUT_SIZE:
        return "an output buffer is too small";
    case SABER_ERROR_WORKSPACE:
        return "the workspace is too small";
    case SABER_ERROR_KEY_RANGE:
        return "the secret key has a coefficient out of range";
    case SABER_ERROR_KEY_HASH:
        return "the secret key's hash does not match its public key";
    case SABER_ERROR_RANDOM:
        return "the random number generator failed";
    case SABER_ERROR_CPU:
        return "this processor lacks the instructions that the profile needs";
    case SABER_ERROR_EXPANDED_KEY:
        return "the key was not expanded with this set and profile";
    case SABER_ERROR_CALLBACK:
        return "a callback failed";
    case SABER_ERROR_UNSUPPORTED:
        return "this call does not serve that set, profile or kind";
    case SABER_ERROR_PREPARED_KEY:
        return "the key was not prepared for this set";
    case SABER_ERROR_MASKED_KEY:
        return "the key is not a masked key";
    }
    return "unknown status";
}
