/* The AVX2 engine: it cuts a call into groups, runs the transform on each, and cleans up. */
#include <cpuid.h>

#include "arch/avx2/group.h"
#include "arch/avx2/native.h"

static bool cpu_has_avx2(void) {
    enum { SSE_AND_AVX_STATE = 6, WANTED = bit_AVX2 | bit_BMI | bit_BMI2 };
    unsigned a = 0, b = 0, c = 0, d = 0;

    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX)) {
        return false;
    }
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0)); /* what the system saves for a thread */
    return (a & SSE_AND_AVX_STATE) == SSE_AND_AVX_STATE &&
           __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & WANTED) == WANTED;
}

/* The library's only variable. Threads that race to set it all store the same value. */
static bool avx2_is_available(void) {
    enum { UNKNOWN, ABSENT, PRESENT };
    static int cached;
    int found = __atomic_load_n(&cached, __ATOMIC_RELAXED);

    if (found == UNKNOWN) {
        found = cpu_has_avx2() ? PRESENT : ABSENT;
        __atomic_store_n(&cached, found, __ATOMIC_RELAXED);
    }
    return found == PRESENT;
}

/* The workspace is the desk, aligned as a vector, then the secret, a row, and the streams. */
enum { DESK_BYTES = (sizeof(saber_desk) + SABER_VECTOR_BYTES - 1) & -(size_t)SABER_VECTOR_BYTES };
_Static_assert(DESK_BYTES + SABER_VECTOR_BYTES <= SABER_AVX2_DESK_, "the desk must fit");
_Static_assert(sizeof(saber_spectrum) == SABER_AVX2_SPECTRUM_, "the public sizes count spectra");

static size_t avx2_work_bytes(const saber_params *params, bool batch) {
    return SABER_AVX2_WORK_((size_t)params->rank, batch ? SABER_WAYS : 1U);
}

static size_t avx2_tables_bytes(const saber_params *params, bool secret) {
    return SABER_AVX2_TABLES_((size_t)params->rank, secret);
}

static void start_group(saber_group *group, const saber_ctx *ctx, size_t count,
                        const uint8_t *tables) {
    uint8_t *const desk = (uint8_t *)ctx->work + (-(uintptr_t)ctx->work % SABER_VECTOR_BYTES);

    group->params = ctx->set->params;
    group->count = count < SABER_WAYS ? count : SABER_WAYS;
    group->desk = (void *)desk;
    group->secret = (void *)(desk + DESK_BYTES);
    group->row = (void *)(group->secret + group->params.rank);
    group->streams = (void *)(group->row + group->params.rank);
    group->tables = tables;
    group->hashed = NULL;
    saber_hasher_reset(&group->desk->hasher);
}

static uint8_t *group_pairs(void *group) {
    return (uint8_t *)((saber_group *)group)->desk->pairs;
}

static uint32_t group_fault(void *group, size_t exchange) {
    return ((saber_group *)group)->desk->faults[exchange];
}

static saber_hash h_of(uint8_t *out, const uint8_t *in, size_t size) {
    return saber_hash_of(out, SABER_SEED_BYTES, in, size, SABER_H_RATE, SABER_SHA3_SUFFIX);
}

static void group_hash_h(void *state, saber_outputs out, saber_inputs in, size_t size) {
    saber_group *group = state;
    saber_desk *desk = group->desk;

    if (in.first == group->hashed) { /* Encrypt has drained the queue */
        for (size_t e = 0; e < group->count; e++) {
            saber_copy(out.first + e * out.stride, desk->ct_hashes[e], SABER_SEED_BYTES);
        }
        return;
    }
    for (size_t e = 0; e < group->count; e++) {
        const saber_hash hash = h_of(out.first + e * out.stride, in.first + e * in.stride, size);
        saber_hasher_start(&desk->hasher, e, &hash);
    }
    saber_hasher_wait(&desk->hasher, group->count);
}

static void group_hash_g(void *state) {
    saber_group *group = state;
    saber_desk *desk = group->desk;

    for (size_t e = 0; e < group->count; e++) {
        const saber_hash hash = saber_hash_of(desk->pairs[e], SABER_PAIR_BYTES, desk->pairs[e],
                                              SABER_PAIR_BYTES, SABER_G_RATE, SABER_SHA3_SUFFIX);
        saber_hasher_start(&desk->hasher, e, &hash);
    }
    saber_hasher_wait(&desk->hasher, group->count);
}

static const saber_steps group_steps = {group_pairs,       group_hash_h,       group_hash_g,
                                        saber_avx2_keygen, saber_avx2_encrypt, saber_avx2_decrypt,
                                        group_fault};

SABER_INLINE saber_run run_group(saber_group *group, const saber_ctx *ctx) {
    return (saber_run){&group_steps,   group,        ctx,
                       &group->params, group->count, group->tables != NULL};
}

/* These three are not inlined, so that their frames lie where avx2_clean_up reaches. Before the
 * transform begins, they queue the hashes whose input is already known. */

SABER_NOINLINE static void keygen_group(const saber_ctx *ctx, size_t count, uint8_t *pk,
                                        uint8_t *sk, const uint8_t *coins) {
    saber_group group;
    start_group(&group, ctx, count, NULL);
    saber_transform_keygen(run_group(&group, ctx), pk, sk, coins);
}

SABER_NOINLINE static void encaps_group(const saber_ctx *ctx, size_t count, uint8_t *ct,
                                        uint8_t *ss, const uint8_t *pk, const uint8_t *tables,
                                        const uint8_t *coins) {
    saber_group group;
    start_group(&group, ctx, count, tables);
    if (!tables) {
        const size_t pk_bytes = saber_pk_bytes(ctx->set);
        saber_avx2_queue_matrices(&group, SABER_FROM(pk + pk_bytes - SABER_SEED_BYTES, pk_bytes));
    }
    saber_transform_encaps(run_group(&group, ctx), ct, ss, pk, coins);
}

SABER_NOINLINE static saber_status decaps_group(const saber_ctx *ctx, size_t count, uint8_t *ss,
                                                const uint8_t *ct, const uint8_t *sk,
                                                const uint8_t *tables) {
    const size_t ct_bytes = saber_ct_bytes(ctx->set);
    saber_group group;

    start_group(&group, ctx, count, tables);
    group.hashed = ct;
    for (size_t e = 0; e < group.count; e++) {
        saber_hasher_queue(&group.desk->hasher,
                           h_of(group.desk->ct_hashes[e], ct + e * ct_bytes, ct_bytes));
    }
    if (!tables) {
        const uint8_t *seed =
            sk + saber_secret_bytes(&group.params) + saber_vector_bytes(&group.params);
        saber_avx2_queue_matrices(&group, SABER_FROM(seed, saber_sk_bytes(ctx->set)));
    }
    return saber_transform_decaps(run_group(&group, ctx), ss, ct, sk);
}

static void avx2_keygen(const saber_ctx *ctx, size_t count, uint8_t *pk, uint8_t *sk,
                        const uint8_t *coins) {
    for (size_t i = 0; i < count; i += SABER_WAYS) {
        keygen_group(ctx, count - i, pk + i * saber_pk_bytes(ctx->set),
                     sk + i * saber_sk_bytes(ctx->set), coins + i * SABER_KEYGEN_COINS_BYTES);
    }
}

static void avx2_encaps(const saber_ctx *ctx, size_t count, uint8_t *ct, uint8_t *ss,
                        const uint8_t *pk, const uint8_t *tables, const uint8_t *coins) {
    for (size_t i = 0; i < count; i += SABER_WAYS) {
        encaps_group(ctx, count - i, ct + i * saber_ct_bytes(ctx->set), ss + i * SABER_SS_BYTES,
                     tables ? pk : pk + i * saber_pk_bytes(ctx->set), tables,
                     coins + i * SABER_ENCAPS_COINS_BYTES);
    }
}

static saber_status avx2_decaps(const saber_ctx *ctx, size_t count, uint8_t *ss, const uint8_t *ct,
                                const uint8_t *sk, const uint8_t *tables) {
    uint32_t status = SABER_OK;
    for (size_t i = 0; i < count; i += SABER_WAYS) {
        status |=
            decaps_group(ctx, count - i, ss + i * SABER_SS_BYTES, ct + i * saber_ct_bytes(ctx->set),
                         tables ? sk : sk + i * saber_sk_bytes(ctx->set), tables);
    }
    return (saber_status)status;
}

static void avx2_make_tables(const saber_ctx *ctx, uint8_t *tables, const uint8_t *pk,
                             const uint8_t *sk) {
    saber_group group;
    start_group(&group, ctx, 1, NULL);
    saber_avx2_make_tables(&group, tables, pk, sk);
}

/* The two ends may be unaligned. The size is at least that of a vector. */
SABER_AVX2_INLINE void wipe_vectors(uint8_t *start, size_t size) {
    volatile saber_vector *next = (void *)(start + (-(uintptr_t)start % SABER_VECTOR_BYTES));
    volatile saber_vector *const last = (void *)(start + size - SABER_VECTOR_BYTES);

    *(volatile saber_vector *)start = *last = _mm256_setzero_si256();
    _Pragma("GCC unroll 4") for (; next < last; next++) {
        *next = _mm256_setzero_si256();
    }
}

/* Without optimisation, every vector that the kernels name has its own place on the stack. */
#if defined(__OPTIMIZE__)
enum { AVX2_STACK_BYTES = 4096 };
#else
enum { AVX2_STACK_BYTES = 49152 };
#endif

SABER_AVX2 static void avx2_clean_up(saber_work *work, size_t size) {
    uint8_t dead[AVX2_STACK_BYTES];

    wipe_vectors((uint8_t *)work, size);
    wipe_vectors(dead, sizeof dead);
    _mm256_zeroall();
    __asm__ volatile(".irp r, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d\n"
                     "xorl %%\\r, %%\\r\n.endr"
                     :
                     :
                     : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "cc", "memory");
}

const saber_engine saber_avx2_engine = {avx2_is_available, avx2_work_bytes, avx2_tables_bytes,
                                        avx2_keygen,       avx2_encaps,     avx2_decaps,
                                        avx2_make_tables,  avx2_clean_up};
