/* The calls of saber/bulk.h. One with an expanded key is a batch of one, in a plain workspace. */
#include "saber/bulk.h"

#include "kem/call.h"
#include "kem/kem.h"

/* The start of an expanded key. The size tells a public key from a secret one. */
typedef struct SABER_MAY_ALIAS {
    const saber_set *set;
    const saber_profile *profile;
    size_t size;
} key_label;

_Static_assert(sizeof(key_label) <= SABER_LABEL_BYTES_, "the label must fit its place");

static size_t tables_offset(const saber_set *set, bool secret) {
    return SABER_LABEL_BYTES_ +
           (secret ? saber_sk_bytes(set) : saber_pk_bytes(set) + SABER_SEED_BYTES);
}

static size_t expanded_bytes(const saber_set *set, const saber_profile *profile, bool secret) {
    if (!set || !profile) {
        return 0;
    }
    const saber_engine *engine = SABER_ENGINE_OF(profile);
    return tables_offset(set, secret) + (engine ? engine->tables_bytes(&set->params, secret)
                                                : SABER_PACKED_MATRIX_(set->params.rank));
}

size_t saber_expanded_pk_bytes(const saber_set *set, const saber_profile *profile) {
    return expanded_bytes(set, profile, false);
}

size_t saber_expanded_sk_bytes(const saber_set *set, const saber_profile *profile) {
    return expanded_bytes(set, profile, true);
}

size_t saber_batch_work_bytes(const saber_set *set, const saber_profile *profile) {
    const saber_engine *engine = set && profile ? SABER_ENGINE_OF(profile) : NULL;
    return engine ? engine->work_bytes(&set->params, true) : saber_work_bytes(set, profile);
}

/* A call under way. The first check that fails sets the status, and the later ones do nothing. */
typedef struct {
    const saber_ctx *ctx;
    const saber_set *set; /* null after a bad context, and then every size is 0 */
    size_t count, work_bytes;
    saber_status status;
} bulk_call;

static void require(bulk_call *call, bool condition, saber_status error) {
    if (!call->status && !condition) {
        call->status = error;
    }
}

static void begin_call(bulk_call *call, const saber_ctx *ctx, bool buffers_given, size_t count,
                       bool batch) {
    call->ctx = ctx;
    call->count = count;
    call->work_bytes = 0;
    call->status = buffers_given || count == 0 ? saber_check_context(ctx, true) : SABER_ERROR_NULL;
    call->set = call->status ? NULL : ctx->set;
    if (!call->status) {
        call->work_bytes = batch ? saber_batch_work_bytes(ctx->set, ctx->profile)
                                 : saber_work_bytes(ctx->set, ctx->profile);
        require(call, ctx->work_size >= call->work_bytes, SABER_ERROR_WORKSPACE);
    }
}

/* A profile's stack_bytes is measured on the plain calls. These have slightly larger frames. */
SABER_INLINE void end_call(const bulk_call *call, const saber_engine *engine) {
    enum { FURTHER_STACK_BYTES = 64 };

    saber_clean_up(call->ctx, engine, call->work_bytes, FURTHER_STACK_BYTES);
}

/* Subtracts, since a product could overflow and the smallest cores cannot divide. */
static bool holds_items(const bulk_call *call, size_t size, size_t item_bytes, bool exactly) {
    size_t missing = call->count;
    for (; !call->status && missing && size >= item_bytes; missing--) {
        size -= item_bytes;
    }
    return !missing && !(exactly && size);
}

static void require_input(bulk_call *call, size_t length, size_t item_bytes) {
    require(call, holds_items(call, length, item_bytes, true), SABER_ERROR_INPUT_LENGTH);
}

static void require_output(bulk_call *call, size_t size, size_t item_bytes) {
    require(call, holds_items(call, size, item_bytes, false), SABER_ERROR_OUTPUT_SIZE);
}

/* The keys of a call: one for each exchange, or one for all if it has tables. */
typedef struct {
    const uint8_t *plain, *tables;
} call_keys;

static call_keys open_key(bulk_call *call, const void *key, size_t key_size, bool secret) {
    const key_label *label = key;
    const uint8_t *bytes = key;

    require(call, key != NULL, SABER_ERROR_NULL);
    if (!call->status) {
        const size_t size = expanded_bytes(call->set, call->ctx->profile, secret);
        require(call,
                key_size >= size && label->set == call->set &&
                    label->profile == call->ctx->profile && label->size == size,
                SABER_ERROR_EXPANDED_KEY);
    }
    if (call->status) {
        return (call_keys){NULL, NULL};
    }
    return (call_keys){bytes + SABER_LABEL_BYTES_, bytes + tables_offset(call->set, secret)};
}

/* As saber_clear_if, but by lanes: tables can be tens of kilobytes. */
static void clear_key_if(saber_lane *key, size_t size, uint32_t mask) {
    const saber_lane kept = ~((uint64_t)mask << 32 | mask);

    for (; size >= SABER_LANE_BYTES; size -= SABER_LANE_BYTES) {
        *key++ &= kept;
    }
    saber_clear_if((uint8_t *)key, size, mask);
}

static saber_status expand_key(const saber_ctx *ctx, void *key, size_t key_size, const uint8_t *in,
                               size_t in_len, bool secret) {
    bulk_call call;
    begin_call(&call, ctx, key && in, 1, false);
    const size_t size = call.status ? 0 : expanded_bytes(ctx->set, ctx->profile, secret);
    require_input(&call, in_len, secret ? saber_sk_bytes(call.set) : saber_pk_bytes(call.set));
    require_output(&call, key_size, size);
    if (call.status) {
        saber_wipe(key, key_size);
        return call.status;
    }

    const saber_engine *engine = saber_running_engine(ctx->profile);
    const uint8_t *const pk = secret ? in + saber_secret_bytes(&ctx->set->params) : in;
    uint8_t *const plain = (uint8_t *)key + SABER_LABEL_BYTES_;
    uint8_t *const tables = (uint8_t *)key + tables_offset(ctx->set, secret);
    uint32_t out_of_range = 0;

    saber_wipe_lanes(key, SABER_LABEL_BYTES_);
    *(key_label *)key = (key_label){ctx->set, ctx->profile, size};
    saber_copy(plain, in, in_len);
    if (secret) {
        out_of_range = saber_kem_check_range(ctx, in);
    } else {
        saber_kem_hash_key(ctx, plain + in_len, pk);
    }
    if (engine) {
        engine->make_tables(ctx, tables, pk, secret ? in : NULL);
    } else {
        saber_kem_store_matrix(ctx, tables, pk);
    }
    if (secret) {
        clear_key_if(key, key_size, out_of_range);
    }
    end_call(&call, engine);
    return (saber_status)(out_of_range & SABER_ERROR_KEY_RANGE);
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
    bulk_call call;
    begin_call(&call, ctx, pk && sk && coins, count, true);
    const size_t pk_bytes = saber_pk_bytes(call.set), sk_bytes = saber_sk_bytes(call.set);
    require_input(&call, coins_len, SABER_KEYGEN_COINS_BYTES);
    require_output(&call, pk_size, pk_bytes);
    require_output(&call, sk_size, sk_bytes);
    if (call.status) {
        saber_wipe(pk, pk_size);
        saber_wipe(sk, sk_size);
        return call.status;
    }

    const saber_engine *engine = saber_running_engine(ctx->profile);
    if (engine) {
        engine->keygen(ctx, count, pk, sk, coins);
    }
    for (size_t i = 0; !engine && i < count; i++, coins += SABER_KEYGEN_COINS_BYTES) {
        saber_kem_keygen(ctx, pk + i * pk_bytes, sk + i * sk_bytes, coins);
    }
    end_call(&call, engine);
    return SABER_OK;
}

/* Inlined with a constant `expanded`, so that a program links only the transform that it uses. */
SABER_INLINE saber_status encapsulate_all(bulk_call *call, uint8_t *ct, size_t ct_size, uint8_t *ss,
                                          size_t ss_size, call_keys keys, bool expanded,
                                          const uint8_t *coins, size_t coins_len) {
    const saber_ctx *ctx = call->ctx;
    const size_t ct_bytes = saber_ct_bytes(call->set);

    require_input(call, coins_len, SABER_ENCAPS_COINS_BYTES);
    require_output(call, ct_size, ct_bytes);
    require_output(call, ss_size, SABER_SS_BYTES);
    if (call->status) {
        saber_wipe(ct, ct_size);
        saber_wipe(ss, ss_size);
        return call->status;
    }

    const saber_engine *engine = saber_running_engine(ctx->profile);
    if (engine) {
        engine->encaps(ctx, call->count, ct, ss, keys.plain, keys.tables, coins);
    }
    for (size_t i = 0; !engine && i < call->count; i++) {
        if (expanded) {
            saber_kem_encaps_stored(ctx, ct, ss, keys.plain, keys.tables, coins);
        } else {
            saber_kem_encaps(ctx, ct, ss, keys.plain + i * saber_pk_bytes(call->set), coins);
        }
        ct += ct_bytes;
        ss += SABER_SS_BYTES;
        coins += SABER_ENCAPS_COINS_BYTES;
    }
    end_call(call, engine);
    return SABER_OK;
}

SABER_INLINE saber_status decapsulate_all(bulk_call *call, uint8_t *ss, size_t ss_size,
                                          const uint8_t *ct, size_t ct_len, call_keys keys,
                                          bool expanded) {
    const saber_ctx *ctx = call->ctx;
    const size_t ct_bytes = saber_ct_bytes(call->set);

    require_input(call, ct_len, ct_bytes);
    require_output(call, ss_size, SABER_SS_BYTES);
    if (call->status) {
        saber_wipe(ss, ss_size);
        return call->status;
    }

    const saber_engine *engine = saber_running_engine(ctx->profile);
    uint32_t status = SABER_OK; /* or SABER_ERROR_KEY_RANGE, found without a branch */
    if (engine) {
        status = engine->decaps(ctx, call->count, ss, ct, keys.plain, keys.tables);
    }
    for (size_t i = 0; !engine && i < call->count; i++, ct += ct_bytes) {
        uint8_t *const out = ss + i * SABER_SS_BYTES;
        status |= expanded
                      ? saber_kem_decaps_stored(ctx, out, ct, keys.plain, keys.tables)
                      : saber_kem_decaps(ctx, out, ct, keys.plain + i * saber_sk_bytes(call->set));
    }
    if (!expanded && call->count) { /* else no key can be out of range, and ss may be null */
        saber_clear_if(ss, ss_size, saber_mask_if_nonzero(status));
    }
    end_call(call, engine);
    return (saber_status)status;
}

saber_status saber_encaps_batch(const saber_ctx *ctx, size_t count, uint8_t *ct, size_t ct_size,
                                uint8_t *ss, size_t ss_size, const uint8_t *pk, size_t pk_len,
                                const uint8_t *coins, size_t coins_len) {
    bulk_call call;
    begin_call(&call, ctx, ct && ss && pk && coins, count, true);
    require_input(&call, pk_len, saber_pk_bytes(call.set));
    return encapsulate_all(&call, ct, ct_size, ss, ss_size, (call_keys){pk, NULL}, false, coins,
                           coins_len);
}

saber_status saber_decaps_batch(const saber_ctx *ctx, size_t count, uint8_t *ss, size_t ss_size,
                                const uint8_t *ct, size_t ct_len, const uint8_t *sk,
                                size_t sk_len) {
    bulk_call call;
    begin_call(&call, ctx, ss && ct && sk, count, true);
    require_input(&call, sk_len, saber_sk_bytes(call.set));
    return decapsulate_all(&call, ss, ss_size, ct, ct_len, (call_keys){sk, NULL}, false);
}

saber_status saber_encaps_expanded(const saber_ctx *ctx, uint8_t *ct, size_t ct_size,
                                   uint8_t ss[SABER_SS_BYTES], const saber_expanded_pk *key,
                                   size_t key_size, const uint8_t coins[SABER_ENCAPS_COINS_BYTES]) {
    bulk_call call;
    begin_call(&call, ctx, ct && ss && coins, 1, false);
    const call_keys keys = open_key(&call, key, key_size, false);
    return encapsulate_all(&call, ct, ct_size, ss, SABER_SS_BYTES, keys, true, coins,
                           SABER_ENCAPS_COINS_BYTES);
}

saber_status saber_decaps_expanded(const saber_ctx *ctx, uint8_t ss[SABER_SS_BYTES],
                                   const uint8_t *ct, size_t ct_len, const saber_expanded_sk *key,
                                   size_t key_size) {
    bulk_call call;
    begin_call(&call, ctx, ss && ct, 1, false);
    const call_keys keys = open_key(&call, key, key_size, true);
    return decapsulate_all(&call, ss, SABER_SS_BYTES, ct, ct_len, keys, true);
}

saber_status saber_encaps_expanded_batch(const saber_ctx *ctx, size_t count, uint8_t *ct,
                                         size_t ct_size, uint8_t *ss, size_t ss_size,
                                         const saber_expanded_pk *key, size_t key_size,
                                         const uint8_t *coins, size_t coins_len) {
    bulk_call call;
    begin_call(&call, ctx, ct && ss && coins, count, true);
    const call_keys keys = open_key(&call, key, key_size, false);
    return encapsulate_all(&call, ct, ct_size, ss, ss_size, keys, true, coins, coins_len);
}

saber_status saber_decaps_expanded_batch(const saber_ctx *ctx, size_t count, uint8_t *ss,
                                         size_t ss_size, const uint8_t *ct, size_t ct_len,
                                         const saber_expanded_sk *key, size_t key_size) {
    bulk_call call;
    begin_call(&call, ctx, ss && ct, count, true);
    const call_keys keys = open_key(&call, key, key_size, true);
    return decapsulate_all(&call, ss, ss_size, ct, ct_len, keys, true);
}
