/* An engine runs whole operations, several side by side, where a CPU has wide vectors. It uses the
 * transform of transform.h, but none of the profile's kernels, which remain as the fallback. */
#ifndef SABER_ENGINE_H
#define SABER_ENGINE_H

#include "kem/sets.h"
#include "kernels.h"

/* Arguments have been checked, and lie end to end as in saber/bulk.h. If there are tables, all
 * exchanges have the one key that they were made from, and H(pk) follows pk. */
struct saber_engine {
    bool (*is_available)(void);
    size_t (*work_bytes)(const saber_params *params, bool batch);
    size_t (*tables_bytes)(const saber_params *params, bool secret);

    void (*keygen)(const saber_ctx *ctx, size_t count, uint8_t *pk, uint8_t *sk,
                   const uint8_t *coins);
    void (*encaps)(const saber_ctx *ctx, size_t count, uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                   const uint8_t *tables, const uint8_t *coins);
    saber_status (*decaps)(const saber_ctx *ctx, size_t count, uint8_t *ss, const uint8_t *ct,
                           const uint8_t *sk, const uint8_t *tables);
    /* sk, which holds that pk, is null for a public key. */
    void (*make_tables)(const saber_ctx *ctx, uint8_t *tables, const uint8_t *pk,
                        const uint8_t *sk);

    /* Wipes the workspace, and the stack and the registers that the calls above have used. */
    void (*clean_up)(saber_work *work, size_t size);
};

/* Where no engine exists these are constants, and their callers' branches cost nothing. */
#if defined(SABER_ARCH_AVX2)
#define SABER_ENGINE_OF(profile) ((profile)->engine)
#define SABER_NEEDS_ENGINE(profile) ((profile)->needs_engine)
#else
#define SABER_ENGINE_OF(profile) ((void)(profile), (const saber_engine *)NULL)
#define SABER_NEEDS_ENGINE(profile) false
#endif

/* The profile's engine if it has one that this CPU can run, else null. */
SABER_INLINE const saber_engine *saber_running_engine(const saber_profile *profile) {
    const saber_engine *engine = SABER_ENGINE_OF(profile);
    return engine && engine->is_available() ? engine : NULL;
}

#endif
