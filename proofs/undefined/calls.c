/* The public calls for SET and PROFILE. Every input is unknown, every buffer has its exact size,
 * and outputs begin undefined and must end defined. Unless WHOLE, the kernels are stand-ins. */
#include "saber/bulk.h"
#include "saber/prepared.h"
#include "saber/profiles.h"
#include "saber/stream.h"
#include "stand_ins.h"
#include "unknown.h"

/* Eva has no addresses, so the distance to the next lane is given. */
static size_t skew;

/*@ assigns \result \from pointer, skew;
    ensures \result == pointer + skew; */
static uint8_t *align_to_lane(uint8_t *pointer);

#include "kem/schedule.c"

#define NAMED(kind, name) saber_##kind##_##name
#define THE(kind, name) (&NAMED(kind, name))
#define PK saber_pk_bytes(THE(set, SET))
#define SK saber_sk_bytes(THE(set, SET))
#define CT saber_ct_bytes(THE(set, SET))
#define SS ((size_t)SABER_SS_BYTES)
#define SEED ((size_t)SABER_KEYGEN_COINS_BYTES)
#define COINS ((size_t)SABER_ENCAPS_COINS_BYTES)

static const saber_profile *profile(void) {
#if defined(WHOLE)
    return THE(profile, PROFILE);
#else
    return with_stand_ins(THE(profile, PROFILE));
#endif
}

static saber_ctx context(size_t work_bytes(const saber_set *, const saber_profile *)) {
    const size_t size = work_bytes(THE(set, SET), profile());
    void *const work = malloc(size);

#if defined(DEFINED_SCRATCH)
    writes(work, size);
#endif
    return (saber_ctx){THE(set, SET), profile(), work, size};
}

void check_keygen(void) {
    const saber_ctx ctx = context(saber_work_bytes);
    uint8_t *const pk = malloc(PK), *const sk = malloc(SK);

    holds(!saber_keygen(&ctx, pk, PK, sk, SK, unknown(SEED)));
    reads(pk, PK);
    reads(sk, SK);
}

/* The sums that the keys hold move with the skew, so its two ends stand for all. */
void check_skewed_keygen(void) {
    skew = SABER_LANE_BYTES - 1;
    check_keygen();
}

void check_encaps(void) {
    const saber_ctx ctx = context(saber_work_bytes);
    uint8_t *const ct = malloc(CT), ss[SS];

    holds(!saber_encaps(&ctx, ct, CT, ss, unknown(PK), PK, unknown(COINS)));
    reads(ct, CT);
    reads(ss, SS);
}

void check_decaps(void) {
    const saber_ctx ctx = context(saber_work_bytes);
    uint8_t ss[SS];

    (void)saber_decaps(&ctx, ss, unknown(CT), CT, unknown(SK), SK);
    reads(ss, SS);
}

void check_secret_key(void) {
    const saber_ctx ctx = context(saber_work_bytes);

    (void)saber_check_secret_key(&ctx, unknown(SK), SK);
}

void check_prepared(void) {
    const saber_ctx ctx = context(saber_work_bytes);
    const size_t size = saber_prepared_pk_bytes(ctx.set);
    uint8_t *const key = malloc(size), ss[SS];

    holds(!saber_prepare_pk(&ctx, key, size, unknown(PK), PK));
    reads(key, size);
    (void)saber_encaps_prepared(&ctx, malloc(CT), CT, ss, unknown(size), size, unknown(COINS));
    reads(ss, SS);
}

/* A key with a true label, and anything behind it. */
static void *expanded_key(const saber_ctx *ctx, size_t size) {
    struct label {
        const void *set, *profile;
        size_t size;
    } *const key = unknown(size);

    *key = (struct label){ctx->set, ctx->profile, size};
    return key;
}

void check_expanded(void) {
    const saber_ctx ctx = context(saber_work_bytes);
    const size_t pk_size = saber_expanded_pk_bytes(ctx.set, ctx.profile);
    const size_t sk_size = saber_expanded_sk_bytes(ctx.set, ctx.profile);

    holds(!saber_expand_pk(&ctx, malloc(pk_size), pk_size, unknown(PK), PK));
    (void)saber_expand_sk(&ctx, malloc(sk_size), sk_size, unknown(SK), SK);
    holds(!saber_encaps_expanded(&ctx, malloc(CT), CT, malloc(SS), expanded_key(&ctx, pk_size),
                                 pk_size, unknown(COINS)));
    (void)saber_decaps_expanded(&ctx, malloc(SS), unknown(CT), CT, expanded_key(&ctx, sk_size),
                                sk_size);
}

#define OUTPUTS(size) malloc(2 * (size)), 2 * (size)
#define INPUTS(size) unknown(2 * (size)), 2 * (size)

void check_batches_of_two(void) {
    const saber_ctx ctx = context(saber_batch_work_bytes);
    const size_t pk_size = saber_expanded_pk_bytes(ctx.set, ctx.profile);
    const size_t sk_size = saber_expanded_sk_bytes(ctx.set, ctx.profile);

    holds(!saber_keygen_batch(&ctx, 2, OUTPUTS(PK), OUTPUTS(SK), INPUTS(SEED)));
    holds(!saber_encaps_batch(&ctx, 2, OUTPUTS(CT), OUTPUTS(SS), INPUTS(PK), INPUTS(COINS)));
    (void)saber_decaps_batch(&ctx, 2, OUTPUTS(SS), INPUTS(CT), INPUTS(SK));
    holds(!saber_encaps_expanded_batch(&ctx, 2, OUTPUTS(CT), OUTPUTS(SS),
                                       expanded_key(&ctx, pk_size), pk_size, INPUTS(COINS)));
    (void)saber_decaps_expanded_batch(&ctx, 2, OUTPUTS(SS), INPUTS(CT), expanded_key(&ctx, sk_size),
                                      sk_size);
}

/* Each input is one byte short, or the context is null. */
void check_refusals(void) {
    const saber_ctx ctx = context(saber_work_bytes);

    holds(saber_keygen(NULL, malloc(1), 1, NULL, SK, NULL));
    holds(saber_encaps(&ctx, malloc(1), 1, malloc(SS), unknown(PK - 1), PK - 1, unknown(COINS)));
    holds(saber_decaps(&ctx, malloc(SS), unknown(CT - 1), CT - 1, unknown(SK), SK));
    holds(saber_decaps(&ctx, malloc(SS), unknown(CT), CT, unknown(SK - 1), SK - 1));
    holds(saber_stream_decaps(&ctx, NULL, malloc(SS), unknown(SK), SK));
}

static int send(void *user, const uint8_t *bytes, size_t size) {
    reads(bytes, size);
    return 0;
}

static int receive(void *user, uint8_t *bytes, size_t size) {
    writes(bytes, size);
    return 0;
}

static int read_key(void *key_size, size_t offset, uint8_t *bytes, size_t size) {
    holds(offset + size <= *(size_t *)key_size);
    return receive(NULL, bytes, size);
}

static int go_on(void *user) {
    return 0;
}

static size_t key_size;
static const saber_io io = {send, receive, read_key, go_on, &key_size};

/* The two layouts, with the keys once in memory and once behind the callback. */
void check_streams(void) {
    const saber_ctx least = context(saber_stream_work_bytes);
    const saber_ctx faster = context(saber_stream_faster_work_bytes);

    holds(!saber_stream_encaps(&least, &io, malloc(SS), unknown(PK), PK, unknown(COINS)));
    (void)saber_stream_decaps(&faster, &io, malloc(SS), unknown(SK), SK);
    key_size = PK;
    holds(!saber_stream_encaps(&faster, &io, malloc(SS), NULL, PK, unknown(COINS)));
    key_size = SK;
    (void)saber_stream_decaps(&least, &io, malloc(SS), NULL, SK);
}

void check_seeds(void) {
    const saber_ctx ctx = context(saber_seed_work_bytes);

    holds(!saber_seed_public_key(&ctx, &io, unknown(SEED)));
    holds(!saber_seed_decaps(&ctx, &io, malloc(SS), unknown(SEED)));
}
