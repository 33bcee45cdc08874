/* The calls of saber/bulk.h. One with an expanded key is a batch of one, in a plain workspace. */
#include "saber/bulk.h"

#include "kem/run.h"

/* The start of an expanded key. The size tells a public key from a secret one. */
typedef struct SABER_MAY_ALIAS {
    const saber_set *set;
    const saber_profile *profile;
    size_t size;
} key_label;

_Static_assert(sizeof(key_label) <= SABER_LABEL_BYTES, "the label must fit its place");

static size_t tables_offset(const saber_set *set, bool secret) {
    return SABER_LABEL_BYTES +
           (secret ? saber_sk_bytes(set) : saber_pk_bytes(set) + SABER_SEED_BYTES);
}

static size_t expanded_bytes(const saber_set *set, const saber_profile *profile, bool secret) {
    return set && profile ? tables_offset(set, secret) + saber_tables_size(set, profile, secret)
                          : 0;
}

size_t saber_expanded_pk_bytes(const saber_set *set, const saber_profile *profile) {
    return expanded_bytes(set, profile, false);
}

size_t saber_expanded_sk_bytes(const saber_set *set, const saber_profile *profile) {
    return expanded_bytes(set, profile, true);
}

size_t saber_batch_work_bytes(const saber_set *set, const saber_profile *profile) {
    return set && profile ? saber_work_size(set, profile, true) : 0;
}

/* The checks of one call. The first that fails sets the status, and the later ones do nothing. */
typedef struct {
    const saber_ctx *ctx;
    const saber_set *set; /* null after a bad context, and then every size is 0 */
    size_t count;
    bool batch;
    saber_status status;
} checks;

static void require(checks *check, bool condition, saber_status error) {
    if (!check->status && !condition) {
        check->status = error;
    }
}

static void begin_checks(checks *check, const saber_ctx *ctx, bool buffers_given, size_t count,
                         bool batch) {
    check->ctx = ctx;
    check->count = count;
    check->batch = batch;
    check->status = buffers_given || count == 0 ? saber_check_context(ctx, true) : SABER_ERROR_NULL;
    check->set = check->status ? NULL : ctx->set;
    if (!check->status && batch) {
        require(check, ctx->work_size >= saber_batch_work_bytes(ctx->set, ctx->profile),
                SABER_ERROR_WORKSPACE);
    }
}

/* Subtracts, since a product could overflow and the smallest cores cannot divide. */
static bool holds_items(const checks *check, size_t size, size_t item_bytes, bool exactly) {
    size_t missing = check->count;
    for (; !check->status && missing && size >= item_bytes; missing--) {
        size -= item_bytes;
    }
    return !missing && !(exactly && size);
}

static void require_input(checks *check, size_t length, size_t item_bytes) {
    require(check, holds_items(check, length, item_bytes, true), SABER_ERROR_INPUT_LENGTH);
}

static void require_output(checks *check, size_t size, size_t item_bytes) {
    require(check, holds_items(check, size, item_bytes, false), SABER_ERROR_OUTPUT_SIZE);
}

/* The parts of an expanded key; null after an error. */
typedef struct {
    const uint8_t *plain, *tables;
} key_parts;

static key_parts open_key(checks *check, const void *key, size_t key_size, bool secret) {
    const key_label *label = key;
    const uint8_t *bytes = key;

    require(check, key != NULL, SABER_ERROR_NULL);
    if (!check->status) {
        const size_t size = expanded_bytes(check->set, check->ctx->profile, secret);
        require(check,
                key_size >= size && label->set == check->set &&
                    label->profile == check->ctx->profile && label->size == size,
                SABER_ERROR_EXPANDED_KEY);
    }
    if (check->status) {
        return (key_parts){NULL, NULL};
    }
    return (key_parts){bytes + SABER_LABEL_BYTES, bytes + tables_offset(check->set, secret)};
}

/* As saber_clear_if, but by lanes: tables can be tens of kilobytes. */
SABER_NOINLINE static void clear_key_if(saber_lane *key, size_t size, uint32_t condition) {
    const uint32_t mask = saber_mask_if_nonzero(condition);
    /* Two equal halves would be taken for a multiplication by 2^32 + 1. */
    const saber_lane kept = ~((uint64_t)saber_barrier(mask) << 32 | mask);

    for (; size >= SABER_LANE_BYTES; size -= SABER_LANE_BYTES) {
        *key++ &= kept;
    }
    saber_clear_if((uint8_t *)key, size, condition);
}

static saber_status expand_key(const saber_ctx *ctx, void *key, size_t key_size, const uint8_t *in,
                               size_t in_len, bool secret) {
    checks check;
    begin_checks(&check, ctx, key && in, 1, false);
    const size_t size = check.status ? 0 : expanded_bytes(ctx->set, ctx->profile, secret);
    require_input(&check, in_len, secret ? saber_sk_bytes(check.set) : saber_pk_bytes(check.set));
    require_output(&check, key_size, size);
    if (check.status) {
        saber_wipe(key, key_size);
        return check.status;
    }

    uint8_t *const plain = (uint8_t *)key + SABER_LABEL_BYTES;
    const saber_expand_job job = {.tables = (uint8_t *)key + tables_offset(ctx->set, secret),
                                  .pk_hash = plain + in_len,
                                  .pk = secret ? in + saber_pk_at(&ctx->set->params) : in,
                                  .sk = secret ? in : NULL};
    saber_call call;

    saber_wipe_lanes(key, SABER_LABEL_BYTES);
    *(key_label *)key = (key_label){ctx->set, ctx->profile, size};
    saber_copy(plain, in, in_len);
    saber_begin_call(&call, ctx);
    const saber_status status = saber_run_expand(&call, &job);
    if (secret) {
        clear_key_if(key, key_size, status);
    }
    saber_end_call(&call, false);
    return status;
}

saber_status saber_expand_pk(const saber_ctx *ctx, saber_expanded_pk *key, size_t key_size,
                             const uint8_t *pk, size_t pk_len) {
    return expand_key(ctx, key, key_size, pk, pk_len, false);
}

saber_status saber_expand_sk(const saber_ctx *ctx, saber_expanded_sk *key, size_t key_size,
                             const uint8_t *sk, size_t sk_len) {
    return expand_key(ctx, key, key_size, sk, sk_len, true);
}

saber_status saber_keygen_batch(const saber_ctx *ctx, size_t count, uint8_t *pk, size_t pk_size,
                                uint8_t *sk, size_t sk_size, const uint8_t *coins,
                                size_t coins_len) {
    checks check;
    begin_checks(&check, ctx, pk && sk && coins, count, true);
    require_input(&check, coins_len, SABER_KEYGEN_COINS_BYTES);
    require_output(&check, pk_size, saber_pk_bytes(check.set));
    require_output(&check, sk_size, saber_sk_bytes(check.set));
    if (check.status) {
        saber_wipe(pk, pk_size);
        saber_wipe(sk, sk_size);
        return check.status;
    }

    saber_keygen_job job = {.pk = pk, .sk = sk, .coins = (const saber_keygen_coins *)coins};
    saber_call call;
    saber_begin_call(&call, ctx);
    saber_run_keygen(&call, &job, count);
    saber_end_call(&call, true);
    return SABER_OK;
}

static saber_status encapsulate_all(checks *check, saber_encaps_job *job, size_t ct_size,
                                    size_t ss_size, size_t coins_len) {
    saber_call call;

    require_input(check, coins_len, SABER_ENCAPS_COINS_BYTES);
    require_output(check, ct_size, saber_ct_bytes(check->set));
    require_output(check, ss_size, SABER_SS_BYTES);
    if (check->status) {
        saber_wipe(job->ct, ct_size);
        saber_wipe(job->ss, ss_size);
        return check->status;
    }
    saber_begin_call(&call, check->ctx);
    saber_run_encaps(&call, job, check->count);
    saber_end_call(&call, check->batch);
    return SABER_OK;
}

static saber_status decapsulate_all(checks *check, saber_decaps_job *job, size_t ss_size,
                                    size_t ct_len) {
    uint8_t *const ss = job->ss;
    saber_call call;

    require_input(check, ct_len, saber_ct_bytes(check->set));
    require_output(check, ss_size, SABER_SS_BYTES);
    if (check->status) {
        saber_wipe(ss, ss_size);
        return check->status;
    }
    saber_begin_call(&call, check->ctx);
    const saber_status status = saber_run_decaps(&call, job, check->count);
    if (!job->tables && check->count) { /* else no key can be out of range, and ss may be null */
        saber_clear_if(ss, ss_size, status);
    }
    saber_end_call(&call, check->batch);
    return status;
}

saber_status saber_encaps_batch(const saber_ctx *ctx, size_t count, uint8_t *ct, size_t ct_size,
                                uint8_t *ss, size_t ss_size, const uint8_t *pk, size_t pk_len,
                                const uint8_t *coins, size_t coins_len) {
    checks check;
    begin_checks(&check, ctx, ct && ss && pk && coins, count, true);
    require_input(&check, pk_len, saber_pk_bytes(check.set));
    saber_encaps_job job = {.ct = ct, .ss = ss, .pk = pk, .tables = NULL, .coins = coins};
    return encapsulate_all(&check, &job, ct_size, ss_size, coins_len);
}

saber_status saber_decaps_batch(const saber_ctx *ctx, size_t count, uint8_t *ss, size_t ss_size,
                                const uint8_t *ct, size_t ct_len, const uint8_t *sk,
                                size_t sk_len) {
    checks check;
    begin_checks(&check, ctx, ss && ct && sk, count, true);
    require_input(&check, sk_len, saber_sk_bytes(check.set));
    saber_decaps_job job = {.ss = ss, .ct = ct, .sk = sk, .tables = NULL};
    return decapsulate_all(&check, &job, ss_size, ct_len);
}

saber_status saber_encaps_expanded(const saber_ctx *ctx, uint8_t *ct, size_t ct_size,
                                   uint8_t ss[SABER_SS_BYTES], const saber_expanded_pk *key,
                                   size_t key_size, const uint8_t coins[SABER_ENCAPS_COINS_BYTES]) {
    checks check;
    begin_checks(&check, ctx, ct && ss && coins, 1, false);
    const key_parts parts = open_key(&check, key, key_size, false);
    saber_encaps_job job = {
        .ct = ct, .ss = ss, .pk = parts.plain, .tables = parts.tables, .coins = coins};
    return encapsulate_all(&check, &job, ct_size, SABER_SS_BYTES, SABER_ENCAPS_COINS_BYTES);
}

saber_status saber_decaps_expanded(const saber_ctx *ctx, uint8_t ss[SABER_SS_BYTES],
                                   const uint8_t *ct, size_t ct_len, const saber_expanded_sk *key,
                                   size_t key_size) {
    checks check;
    begin_checks(&check, ctx, ss && ct, 1, false);
    const key_parts parts = open_key(&check, key, key_size, true);
    saber_decaps_job job = {.ss = ss, .ct = ct, .sk = parts.plain, .tables = parts.tables};
    return decapsulate_all(&check, &job, SABER_SS_BYTES, ct_len);
}

saber_status saber_encaps_expanded_batch(const saber_ctx *ctx, size_t count, uint8_t *ct,
                                         size_t ct_size, uint8_t *ss, size_t ss_size,
                                         const saber_expanded_pk *key, size_t key_size,
                                         const uint8_t *coins, size_t coins_len) {
    checks check;
    begin_checks(&check, ctx, ct && ss && coins, count, true);
    const key_parts parts = open_key(&check, key, key_size, false);
    saber_encaps_job job = {
        .ct = ct, .ss = ss, .pk = parts.plain, .tables = parts.tables, .coins = coins};
    return encapsulate_all(&check, &job, ct_size, ss_size, coins_len);
}

saber_status saber_decaps_expanded_batch(const saber_ctx *ctx, size_t count, uint8_t *ss,
                                         size_t ss_size, const uint8_t *ct, size_t ct_len,
                                         const saber_expanded_sk *key, size_t key_size) {
    checks check;
    begin_checks(&check, ctx, ss && ct, count, true);
    const key_parts parts = open_key(&check, key, key_size, true);
    saber_decaps_job job = {.ss = ss, .ct = ct, .sk = parts.plain, .tables = parts.tables};
    return decapsulate_all(&check, &job, ss_size, ct_len);
}
