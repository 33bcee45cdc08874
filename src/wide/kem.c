/* The transform of kem/kem.c, with each line run for every exchange of a group. A hash whose input
 * is known early is queued, and fills the ways that the others leave idle. */
#include "wide/wide.h"

#if defined(SABER_WIDE)
#include "bytes.h"
#include "wide/pke.h"

static void keygen_group(saber_group *group, const saber_keygen_job *jobs, size_t count) {
    const saber_params *const params = &group->params;
    const size_t pk_size = saber_pk_size(params), b_size = saber_b_size(params);
    saber_hasher *const hasher = &group->hasher;

    for (size_t e = 0; e < count; e++) { /* seedA = XOF(d) */
        saber_hasher_start(hasher, e,
                           saber_task_xof(jobs[e].pk + b_size, SABER_SEED_BYTES, jobs[e].coins->d,
                                          SABER_SHAKE_SUFFIX));
        saber_hasher_queue(hasher, saber_secret_task(group, e, jobs[e].coins->sigma));
    }
    saber_hasher_wait(hasher, count);
    for (size_t e = 0; e < count; e++) {
        saber_queue_matrix(group, e, jobs[e].pk + b_size);
    }
    saber_hasher_drain(hasher);
    for (size_t e = 0; e < count; e++) {
        saber_writer b = saber_write_to(jobs[e].pk), s = saber_write_to(jobs[e].sk);
        saber_wide_pke_keygen(group, e, &b.sink, &s.sink);
        saber_copy(jobs[e].sk + saber_pk_at(params), jobs[e].pk, pk_size);
        saber_hasher_start(
            hasher, e, saber_task_h(jobs[e].sk + saber_pk_hash_at(params), jobs[e].pk, pk_size));
        saber_copy(jobs[e].sk + saber_z_at(params), jobs[e].coins->z, SABER_SEED_BYTES);
    }
    saber_hasher_wait(hasher, count);
}

/* (K, r) = G(m | H(pk)); then XOF(r), and all that is queued: A, and in Decaps H(ct). */
static void hash_for_encryption(saber_group *group, size_t count) {
    for (size_t e = 0; e < count; e++) {
        saber_hasher_start(&group->hasher, e, saber_task_g(&group->seeds[e].for_g));
    }
    saber_hasher_wait(&group->hasher, count);
    for (size_t e = 0; e < count; e++) {
        saber_hasher_start(&group->hasher, e, saber_secret_task(group, e, group->seeds[e].kr.r));
    }
    saber_hasher_wait(&group->hasher, count);
    saber_hasher_drain(&group->hasher);
}

static void encaps_group(saber_group *group, const saber_encaps_job *jobs, size_t count) {
    const size_t pk_size = saber_pk_size(&group->params), ct_size = saber_ct_size(&group->params);
    saber_hasher *const hasher = &group->hasher;
    saber_seeds *const seeds = group->seeds;
    /* H(coins) runs beside H(pk) if there are ways for both, and else before it. */
    const size_t coins_way = 2 * count <= SABER_WAYS ? count : 0;

    for (size_t e = 0; e < count; e++) { /* m = H(coins), which ss holds until it is derived */
        saber_hasher_start(hasher, coins_way + e,
                           saber_task_h(jobs[e].ss, jobs[e].coins, SABER_SEED_BYTES));
        if (!jobs[e].tables) {
            saber_queue_matrix(group, e, jobs[e].pk + saber_b_size(&group->params));
        }
    }
    if (!coins_way) {
        saber_hasher_wait(hasher, count);
    }
    for (size_t e = 0; e < count; e++) {
        if (jobs[e].tables) {
            saber_copy(seeds[e].for_g.pk_hash, jobs[e].pk + pk_size, SABER_SEED_BYTES);
        } else {
            saber_hasher_start(hasher, e,
                               saber_task_h(seeds[e].for_g.pk_hash, jobs[e].pk, pk_size));
        }
    }
    saber_hasher_wait(hasher, coins_way + count);
    for (size_t e = 0; e < count; e++) {
        saber_copy(seeds[e].for_g.m, jobs[e].ss, SABER_SEED_BYTES);
    }
    hash_for_encryption(group, count);
    for (size_t e = 0; e < count; e++) {
        saber_writer ct = saber_write_to(jobs[e].ct);
        saber_wide_encrypt(group, e, &ct.sink, jobs[e].pk, jobs[e].tables, jobs[e].ss);
        saber_hasher_start(hasher, e, saber_task_h(seeds[e].for_ss.ct_hash, jobs[e].ct, ct_size));
    }
    saber_hasher_wait(hasher, count);
    for (size_t e = 0; e < count; e++) { /* ss = H(K | H(ct)) */
        saber_hasher_start(hasher, e, saber_task_h(jobs[e].ss, &seeds[e].for_ss, sizeof seeds[e]));
    }
    saber_hasher_wait(hasher, count);
}

static uint32_t decaps_group(saber_group *group, const saber_decaps_job *jobs, size_t count) {
    const saber_params *const params = &group->params;
    const size_t ct_size = saber_ct_size(params);
    saber_hasher *const hasher = &group->hasher;
    saber_seeds *const seeds = group->seeds;
    uint32_t out_of_range = 0;

    for (size_t e = 0; e < count; e++) {
        saber_hasher_queue(hasher, saber_task_h(group->ct_hashes[e], jobs[e].ct, ct_size));
    }
    for (size_t e = 0; e < count; e++) { /* ss holds m until it is derived */
        if (!jobs[e].tables) {
            saber_queue_matrix(group, e, jobs[e].sk + saber_pk_at(params) + saber_b_size(params));
        }
        out_of_range |=
            saber_wide_decrypt(group, jobs[e].ss, jobs[e].ct, jobs[e].sk, jobs[e].tables);
        saber_copy(seeds[e].for_g.m, jobs[e].ss, SABER_SEED_BYTES);
        saber_copy(seeds[e].for_g.pk_hash, jobs[e].sk + saber_pk_hash_at(params), SABER_SEED_BYTES);
    }
    hash_for_encryption(group, count);
    for (size_t e = 0; e < count; e++) {
        saber_comparer again = saber_compare_with(jobs[e].ct);
        saber_wide_encrypt(group, e, &again.sink, jobs[e].sk + saber_pk_at(params), jobs[e].tables,
                           jobs[e].ss);
        /* Implicit rejection: K = z. Then ss = H(K | H(ct)). */
        saber_replace_if(seeds[e].kr.k, jobs[e].sk + saber_z_at(params), again.difference);
        saber_copy(seeds[e].for_ss.ct_hash, group->ct_hashes[e], SABER_SEED_BYTES);
        saber_hasher_start(hasher, e, saber_task_h(jobs[e].ss, &seeds[e].for_ss, sizeof seeds[e]));
    }
    saber_hasher_wait(hasher, count);
    for (size_t e = 0; e < count; e++) {
        saber_clear_if(jobs[e].ss, SABER_SS_BYTES, out_of_range);
    }
    return out_of_range;
}

/* These cut a batch into groups. As in kem/kem.c, they are not inlined. */

SABER_NOINLINE void saber_wide_keygen(saber_call *call, saber_keygen_job *job, size_t count) {
    saber_keygen_job jobs[SABER_WAYS];

    for (size_t ways; count; count -= ways) {
        for (ways = 0; ways < count && ways < SABER_WAYS; saber_next_keygen(job, &call->params)) {
            saber_copy(&jobs[ways++], job, sizeof *job);
        }
        keygen_group(saber_start_group(call), jobs, ways);
    }
}

SABER_NOINLINE void saber_wide_encaps(saber_call *call, saber_encaps_job *job, size_t count) {
    saber_encaps_job jobs[SABER_WAYS];

    for (size_t ways; count; count -= ways) {
        for (ways = 0; ways < count && ways < SABER_WAYS; saber_next_encaps(job, &call->params)) {
            saber_copy(&jobs[ways++], job, sizeof *job);
        }
        encaps_group(saber_start_group(call), jobs, ways);
    }
}

SABER_NOINLINE void saber_wide_encaps_prepared(saber_call *call, const saber_encaps_job *job) {
    saber_group *const group = saber_start_group(call);

    group->packed_matrix = job->tables;
    encaps_group(group, job, 1);
}

SABER_NOINLINE saber_status saber_wide_decaps(saber_call *call, saber_decaps_job *job,
                                              size_t count) {
    saber_decaps_job jobs[SABER_WAYS];
    uint32_t out_of_range = 0;

    for (size_t ways; count; count -= ways) {
        for (ways = 0; ways < count && ways < SABER_WAYS; saber_next_decaps(job, &call->params)) {
            saber_copy(&jobs[ways++], job, sizeof *job);
        }
        out_of_range |= decaps_group(saber_start_group(call), jobs, ways);
    }
    return saber_error_if(out_of_range, SABER_ERROR_KEY_RANGE);
}
#endif
