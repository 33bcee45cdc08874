/* The calls of saber/prepared.h. docs/formats.md has the format: header | A | pk | H(pk). */
#include "saber/prepared.h"

#include "kem/run.h"

enum { HEADER_BYTES = 32, NAME_AT = 8 };

/* The magic word and the version, then the set's name, padded with zeros. */
static void write_header(uint8_t header[HEADER_BYTES], const saber_set *set) {
    static const _Alignas(4) uint8_t start[NAME_AT] = {'S', 'a', 'b', 'e', 'r', 'P', 'K', 1};
    const char *name = set->details->name;

    saber_copy(header, start, NAME_AT);
    for (size_t i = NAME_AT; i < HEADER_BYTES; i++) {
        header[i] = (uint8_t)*name;
        name += header[i] != 0;
    }
}

static size_t pk_at(const saber_set *set) {
    return HEADER_BYTES + saber_plain_tables_bytes(&set->params);
}

size_t saber_prepared_pk_bytes(const saber_set *set) {
    return set ? pk_at(set) + saber_pk_size(&set->params) + SABER_SEED_BYTES : 0;
}

saber_status saber_prepare_pk(const saber_ctx *ctx, uint8_t *prepared, size_t prepared_size,
                              const uint8_t *pk, size_t pk_len) {
    saber_status status = saber_check_context(ctx, prepared && pk);
    saber_call call;

    if (!status && pk_len != saber_pk_bytes(ctx->set)) {
        status = SABER_ERROR_INPUT_LENGTH;
    }
    if (!status && prepared_size < saber_prepared_pk_bytes(ctx->set)) {
        status = SABER_ERROR_OUTPUT_SIZE;
    }
    if (status) {
        saber_wipe(prepared, prepared_size);
        return status;
    }
    uint8_t *const copy = prepared + pk_at(ctx->set);
    const saber_expand_job job = {
        .tables = prepared + HEADER_BYTES, .pk_hash = copy + pk_len, .pk = pk, .sk = NULL};

    write_header(prepared, ctx->set);
    saber_copy(copy, pk, pk_len);
    saber_begin_call(&call, ctx);
    status = saber_expand_key(&call, &job); /* the plain tables, whatever the profile */
    saber_end_call(&call, false);
    return status;
}

/* Another set's key is named as such, whatever its length. Not inlined, so that the header is not
 * on the stack during the encapsulation. */
SABER_NOINLINE static saber_status check_key(const saber_set *set, const uint8_t *prepared,
                                             size_t length) {
    _Alignas(4) uint8_t header[HEADER_BYTES];

    write_header(header, set);
    if (length >= HEADER_BYTES && saber_difference(prepared, header, HEADER_BYTES)) {
        return SABER_ERROR_PREPARED_KEY;
    }
    return length == saber_prepared_pk_bytes(set) ? SABER_OK : SABER_ERROR_INPUT_LENGTH;
}

saber_status saber_encaps_prepared(const saber_ctx *ctx, uint8_t *ct, size_t ct_size,
                                   uint8_t ss[SABER_SS_BYTES], const uint8_t *prepared,
                                   size_t prepared_len,
                                   const uint8_t coins[SABER_ENCAPS_COINS_BYTES]) {
    saber_encaps_job job = {.ct = ct, .ss = ss, .pk = NULL, .tables = NULL, .coins = coins};
    saber_status status = saber_check_context(ctx, ct && ss && prepared && coins);
    saber_call call;

    if (!status) {
        status = check_key(ctx->set, prepared, prepared_len);
    }
    if (!status && ct_size < saber_ct_bytes(ctx->set)) {
        status = SABER_ERROR_OUTPUT_SIZE;
    }
    if (status) {
        saber_wipe(job.ct, ct_size);
        saber_wipe(job.ss, SABER_SS_BYTES);
        return status;
    }
    job.pk = prepared + pk_at(ctx->set);
    job.tables = prepared + HEADER_BYTES;
    saber_begin_call(&call, ctx);
    saber_run_encaps_prepared(&call, &job);
    saber_end_call(&call, false);
    return SABER_OK;
}
