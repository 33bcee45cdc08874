/* Runs checked jobs, `count` of them end to end. This is the one place that chooses between the
 * plain code of src/kem and, where the profile and the CPU have vector kernels, that of src/wide.
 *
 * Each runner is inlined: the wiped stack then begins where the operation's frame began, and a core
 * without vectors pays nothing for the choice. */
#ifndef SABER_RUN_H
#define SABER_RUN_H

#include "bytes.h"
#include "kem/kem.h"
#include "kem/keys.h"
#include "kem/schedule.h"
#include "wide/wide.h"

/* Macros, so that at -O0 too a core without vectors names nothing of src/wide. */
#if defined(SABER_WIDE)
#define SABER_HAS_VECTORS(profile) ((profile)->vectors != NULL)
#define SABER_RUNS_WIDE(profile) ((profile)->vectors && (profile)->vectors->for_this_cpu())
#define SABER_CPU_SUITS(profile) (!(profile)->needs_vectors || SABER_RUNS_WIDE(profile))
#define SABER_IS_WIDE(call) saber_is_wide(call)

/* src/wide has neither AES nor uSaber's fields. */
static inline bool saber_is_wide(const saber_call *call) {
    return SABER_RUNS_WIDE(call->ctx->profile) && call->hash.functions == &saber_sha3 &&
           !saber_is_uniform(&call->params);
}
#else
#define SABER_HAS_VECTORS(profile) false
#define SABER_RUNS_WIDE(profile) false
#define SABER_CPU_SUITS(profile) true
#define SABER_IS_WIDE(call) false
#endif

/* Sizes do not depend on the CPU: a profile with vector kernels always asks for their larger ones.
 */
SABER_INLINE size_t saber_work_size(const saber_set *set, const saber_profile *profile,
                                    bool batch) {
    return SABER_HAS_VECTORS(profile) ? saber_wide_work_bytes(&set->params, batch)
                                      : saber_plain_work_bytes(&set->params, profile);
}

SABER_INLINE size_t saber_tables_size(const saber_set *set, const saber_profile *profile,
                                      bool secret) {
    (void)profile;
    return SABER_HAS_VECTORS(profile) ? saber_wide_tables_bytes(&set->params, secret)
                                      : saber_plain_tables_bytes(&set->params);
}

SABER_INLINE void saber_run_keygen(saber_call *call, saber_keygen_job *job, size_t count) {
    if (SABER_IS_WIDE(call)) {
        saber_wide_keygen(call, job, count);
        return;
    }
    while (count--) {
        saber_kem_keygen(call, job);
        if (count) {
            saber_next_keygen(job, &call->params);
        }
    }
}

SABER_INLINE void saber_run_encaps(saber_call *call, saber_encaps_job *job, size_t count) {
    if (SABER_IS_WIDE(call)) {
        saber_wide_encaps(call, job, count);
        return;
    }
    while (count--) {
        saber_kem_encaps(call, job);
        if (count) {
            saber_next_encaps(job, &call->params);
        }
    }
}

/* The job's tables are the plain ones, whatever the profile. */
SABER_INLINE void saber_run_encaps_prepared(saber_call *call, const saber_encaps_job *job) {
    if (SABER_IS_WIDE(call)) {
        saber_wide_encaps_prepared(call, job);
    } else {
        saber_kem_encaps(call, job);
    }
}

SABER_INLINE saber_status saber_run_decaps(saber_call *call, saber_decaps_job *job, size_t count) {
    uint32_t status = SABER_OK; /* or SABER_ERROR_KEY_RANGE, found without a branch */

    if (SABER_IS_WIDE(call)) {
        return saber_wide_decaps(call, job, count);
    }
    while (count--) {
        status |= saber_kem_decaps(call, job);
        if (count) {
            saber_next_decaps(job, &call->params);
        }
    }
    return (saber_status)status;
}

SABER_INLINE saber_status saber_run_expand(saber_call *call, const saber_expand_job *job) {
    return SABER_IS_WIDE(call) ? saber_wide_expand_key(call, job) : saber_expand_key(call, job);
}

/* Wipes the workspace, and the stack that the call has used. */
SABER_INLINE void saber_end_call(const saber_call *call, bool batch) {
    const saber_ctx *const ctx = call->ctx;
    const size_t work_bytes = saber_work_size(ctx->set, ctx->profile, batch);

    if (SABER_IS_WIDE(call)) {
        saber_wide_clean_up(call, work_bytes);
    } else {
        saber_wipe_lanes(ctx->work, work_bytes);
    }
    saber_wipe_stack(&call->hash.mark);
}

#endif
