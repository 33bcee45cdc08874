/* soak EXCHANGES THREADS SAMPLE: seeded exchanges of every set, which all back ends must agree on.
 *
 * portable-fast answers each round first. Then `fast`, and now and then another profile, repeat it
 * with plain calls, batches and expanded keys, in threads that share all the keys and inputs.
 * One exchange in SAMPLE is printed, for test_soak.py to repeat elsewhere. */
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <saber/bulk.h>
#include <saber/profiles.h>

enum { MAX_COUNT = 9, MAX_THREADS = 16, FORGE_ONE_IN = 8, OTHER_PROFILE_ONE_IN = 64 };
enum { SEED = SABER_KEYGEN_COINS_BYTES, COINS = SABER_ENCAPS_COINS_BYTES, SS = SABER_SS_BYTES };

/* Items lie end to end, as batches want them. */
typedef struct {
    uint8_t pk[MAX_COUNT * SABER_PK_BYTES(any)], sk[MAX_COUNT * SABER_SK_BYTES(any)];
    uint8_t ct[MAX_COUNT * SABER_CT_BYTES(any)], ss[MAX_COUNT * SS], opened[MAX_COUNT * SS];
} answers;

typedef struct {
    saber_ctx ctx;
    answers got;
    pthread_t thread;
} worker;

/* The round, which the workers only read. */
static size_t done, count, pk_bytes, sk_bytes, ct_bytes, expanded_pk_bytes, expanded_sk_bytes;
static bool one_key;
static uint8_t seeds[MAX_COUNT * SEED], coins[MAX_COUNT * COINS];
static uint8_t received[MAX_COUNT * SABER_CT_BYTES(any)];
static answers want;
static saber_expanded_pk *expanded_pk[MAX_COUNT];
static saber_expanded_sk *expanded_sk[MAX_COUNT];

/* SplitMix64. */
static size_t random_below(size_t limit) {
    static uint64_t state;
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (size_t)((z ^ z >> 31) % limit);
}

static void randomize(uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_below(256);
    }
}

static void expect(const saber_ctx *ctx, bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "mismatch in %s: %s, %s, after %zu exchanges\n", what,
                saber_set_name(ctx->set), saber_profile_name(ctx->profile), done);
        _Exit(1);
    }
}

#define CALL(name, ctx, ...) expect(ctx, name(ctx, __VA_ARGS__) == SABER_OK, #name)

static void compare(worker *self, bool with_keys, const char *what) {
    const answers *got = &self->got;
    const size_t keys = with_keys ? count : 0;
    expect(
        &self->ctx,
        !memcmp(got->pk, want.pk, keys * pk_bytes) && !memcmp(got->sk, want.sk, keys * sk_bytes) &&
            !memcmp(got->ct, want.ct, count * ct_bytes) && !memcmp(got->ss, want.ss, count * SS) &&
            !memcmp(got->opened, want.opened, count * SS),
        what);
    memset(&self->got, 0, sizeof self->got);
}

static void make_key_and_encapsulate(const saber_ctx *ctx, answers *out, size_t i) {
    CALL(saber_keygen, ctx, out->pk + i * pk_bytes, pk_bytes, out->sk + i * sk_bytes, sk_bytes,
         seeds + i * SEED);
    CALL(saber_encaps, ctx, out->ct + i * ct_bytes, ct_bytes, out->ss + i * SS,
         want.pk + i * pk_bytes, pk_bytes, coins + i * COINS);
}

static void decapsulate(const saber_ctx *ctx, answers *out, size_t i) {
    CALL(saber_decaps, ctx, out->opened + i * SS, received + i * ct_bytes, ct_bytes,
         want.sk + i * sk_bytes, sk_bytes);
}

static void *use_plain_keys(void *argument) {
    worker *self = argument;
    const saber_ctx *ctx = &self->ctx;
    answers *got = &self->got;

    for (size_t i = 0; i < count; i++) {
        make_key_and_encapsulate(ctx, got, i);
        decapsulate(ctx, got, i);
    }
    compare(self, true, "plain calls");

    CALL(saber_keygen_batch, ctx, count, got->pk, sizeof got->pk, got->sk, sizeof got->sk, seeds,
         count * SEED);
    CALL(saber_encaps_batch, ctx, count, got->ct, sizeof got->ct, got->ss, sizeof got->ss, want.pk,
         count * pk_bytes, coins, count * COINS);
    CALL(saber_decaps_batch, ctx, count, got->opened, sizeof got->opened, received,
         count * ct_bytes, want.sk, count * sk_bytes);
    compare(self, true, "batches");
    return NULL;
}

static void *use_expanded_keys(void *argument) {
    worker *self = argument;
    const saber_ctx *ctx = &self->ctx;
    answers *got = &self->got;

    for (size_t i = 0; i < count; i++) {
        CALL(saber_encaps_expanded, ctx, got->ct + i * ct_bytes, ct_bytes, got->ss + i * SS,
             expanded_pk[one_key ? 0 : i], expanded_pk_bytes, coins + i * COINS);
        CALL(saber_decaps_expanded, ctx, got->opened + i * SS, received + i * ct_bytes, ct_bytes,
             expanded_sk[one_key ? 0 : i], expanded_sk_bytes);
    }
    compare(self, false, "expanded keys");

    if (one_key) {
        CALL(saber_encaps_expanded_batch, ctx, count, got->ct, sizeof got->ct, got->ss,
             sizeof got->ss, expanded_pk[0], expanded_pk_bytes, coins, count * COINS);
        CALL(saber_decaps_expanded_batch, ctx, count, got->opened, sizeof got->opened, received,
             count * ct_bytes, expanded_sk[0], expanded_sk_bytes);
        compare(self, false, "batches with an expanded key");
    }
    return NULL;
}

static saber_ctx new_context(const saber_set *set, const saber_profile *profile) {
    const size_t size = saber_batch_work_bytes(set, profile);
    return (saber_ctx){set, profile, malloc(size), size};
}

static void run_together(worker *workers, size_t threads, void *(*task)(void *)) {
    for (size_t t = 1; t < threads; t++) {
        expect(&workers->ctx, !pthread_create(&workers[t].thread, NULL, task, &workers[t]),
               "pthread_create");
    }
    task(workers);
    for (size_t t = 1; t < threads; t++) {
        pthread_join(workers[t].thread, NULL);
    }
}

static void repeat_round(const saber_set *set, const saber_profile *profile, size_t threads) {
    static worker workers[MAX_THREADS];
    const size_t keys = one_key ? 1 : count;

    for (size_t t = 0; t < threads; t++) {
        workers[t].ctx = new_context(set, profile);
    }
    run_together(workers, threads, use_plain_keys); /* first, so that they race to ask the CPU */

    expanded_pk_bytes = saber_expanded_pk_bytes(set, profile);
    expanded_sk_bytes = saber_expanded_sk_bytes(set, profile);
    for (size_t i = 0; i < keys; i++) {
        expanded_pk[i] = malloc(expanded_pk_bytes);
        expanded_sk[i] = malloc(expanded_sk_bytes);
        CALL(saber_expand_pk, &workers->ctx, expanded_pk[i], expanded_pk_bytes,
             want.pk + i * pk_bytes, pk_bytes);
        CALL(saber_expand_sk, &workers->ctx, expanded_sk[i], expanded_sk_bytes,
             want.sk + i * sk_bytes, sk_bytes);
    }
    run_together(workers, threads, use_expanded_keys);

    for (size_t i = 0; i < keys; i++) {
        free(expanded_pk[i]);
        free(expanded_sk[i]);
    }
    for (size_t t = 0; t < threads; t++) {
        free(workers[t].ctx.work);
    }
}

static void answer_round(const saber_set *set) {
    const saber_ctx ctx = new_context(set, &saber_profile_portable_fast);

    pk_bytes = saber_pk_bytes(set);
    sk_bytes = saber_sk_bytes(set);
    ct_bytes = saber_ct_bytes(set);
    one_key = random_below(4) == 0;
    randomize(seeds, count * SEED);
    randomize(coins, count * COINS);
    for (size_t i = 0; i < count; i++) {
        const bool forged = random_below(FORGE_ONE_IN) == 0;
        memmove(seeds + i * SEED, seeds + (one_key ? 0 : i * SEED), SEED);
        make_key_and_encapsulate(&ctx, &want, i);
        memcpy(received + i * ct_bytes, want.ct + i * ct_bytes, ct_bytes);
        received[i * ct_bytes + random_below(ct_bytes)] ^= (uint8_t)(forged << random_below(8));
        decapsulate(&ctx, &want, i);
        expect(&ctx, forged == (memcmp(want.opened + i * SS, want.ss + i * SS, SS) != 0),
               "the shared secret");
    }
    free(ctx.work);
}

static void print_item(const uint8_t *items, size_t index, size_t size) {
    putchar(' ');
    for (size_t i = 0; i < size; i++) {
        printf("%02x", items[index * size + i]);
    }
}

static void print_exchange(const saber_set *set, size_t i) {
    printf("%s", saber_set_name(set));
    print_item(seeds, i, SEED);
    print_item(coins, i, COINS);
    print_item(want.pk, i, pk_bytes);
    print_item(want.sk, i, sk_bytes);
    print_item(want.ss, i, SS);
    print_item(want.ct, i, ct_bytes);
    print_item(received, i, ct_bytes);
    print_item(want.opened, i, SS);
    putchar('\n');
}

int main(int argc, char **argv) {
    const size_t threads = argc == 4 ? strtoul(argv[2], NULL, 10) : 0;
    if (threads < 1 || threads > MAX_THREADS) {
        fprintf(stderr, "usage: soak EXCHANGES THREADS SAMPLE, with 1 to 16 threads\n");
        return 2;
    }
    const size_t exchanges = strtoul(argv[1], NULL, 10), sample = strtoul(argv[3], NULL, 10);
    static saber_work work[SABER_WORK_LEN(fast, any)];
    size_t next_set = 0, next_profile = 0;

    for (size_t round = 0; done < exchanges; round++, done += count) {
        const saber_set *set = saber_set_by_index(next_set++);
        next_set = saber_set_by_index(next_set) ? next_set : 0;
        count = 1 + random_below(exchanges - done < MAX_COUNT ? exchanges - done : MAX_COUNT);
        answer_round(set);
        repeat_round(set, &saber_profile_fast, threads);

        /* Every profile comes up early, so that a short run meets them all. */
        if (saber_profile_by_index(round) || random_below(OTHER_PROFILE_ONE_IN) == 0) {
            const saber_ctx other = {set, saber_profile_by_index(next_profile++), work,
                                     sizeof work};
            next_profile = saber_profile_by_index(next_profile) ? next_profile : 0;
            if (saber_check_secret_key(&other, want.sk, sk_bytes) != SABER_ERROR_CPU) {
                repeat_round(set, other.profile, threads);
            }
        }
        for (size_t i = 0; sample && i < count; i++) {
            if ((done + i) % sample == 0) {
                print_exchange(set, i);
            }
        }
    }
    fprintf(stderr, "%zu exchanges agree\n", done);
    return 0;
}
