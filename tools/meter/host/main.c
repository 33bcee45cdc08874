/* Times the library's public calls in one process beside OpenSSL's SHAKE-128 and the peer.
 *
 * Every round times each case once, so all meet the same clock speeds and the same neighbours, and
 * a case's figure is its least time. A block is OpenSSL's time for 168 bytes of a long input.
 */
#define _POSIX_C_SOURCE 199309L /* NOLINT: for clock_gettime */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <openssl/evp.h>
#include <saber/bulk.h>
#include <saber/profiles.h>

#include "peer.h"

enum { KEYGEN, ENCAPS, DECAPS, OPERATIONS };
enum { SINGLE, EXPANDED, BATCH, EXPANDED_BATCH, PORTABLE, PEER_AVX2, PEER_C, CASES };
enum { LEVELS = 3, BATCH_COUNT = 4, SHAKE_BLOCKS = 64, SHAKE_BLOCK_BYTES = 168 };

static const char *const case_names[CASES] = {
    "fast",          "fast, expanded key", "fast, batch of 4", "fast, both",
    "portable-fast", "peer, AVX2",         "peer, C"};
static const saber_set *const sets[LEVELS] = {&saber_set_lightsaber, &saber_set_saber,
                                              &saber_set_firesaber};

typedef struct {
    uint8_t pk[BATCH_COUNT * SABER_PK_BYTES(any)], sk[BATCH_COUNT * SABER_SK_BYTES(any)];
    uint8_t ct[BATCH_COUNT * SABER_CT_BYTES(any)], ss[BATCH_COUNT * SABER_SS_BYTES];
} exchanges;

static exchanges in, out;
static uint8_t coins[BATCH_COUNT * SABER_KEYGEN_COINS_BYTES];
static saber_expanded_pk expanded_pk[SABER_EXPANDED_PK_LEN(fast, any)];
static saber_expanded_sk expanded_sk[SABER_EXPANDED_SK_LEN(fast, any)];
static saber_work work[SABER_BATCH_WORK_LEN(fast, any)];

static void insist(bool condition, const char *what) {
    if (!condition) {
        (void)fprintf(stderr, "bench-host: %s\n", what);
        exit(1);
    }
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static int run_plain(const saber_ctx *ctx, int operation) {
    const size_t pk = saber_pk_bytes(ctx->set), sk = saber_sk_bytes(ctx->set);
    const size_t ct = saber_ct_bytes(ctx->set);

    return (int)(operation == KEYGEN   ? saber_keygen(ctx, out.pk, pk, out.sk, sk, coins)
                 : operation == ENCAPS ? saber_encaps(ctx, out.ct, ct, out.ss, in.pk, pk, coins)
                                       : saber_decaps(ctx, out.ss, in.ct, ct, in.sk, sk));
}

static int run_expanded(const saber_ctx *ctx, int operation) {
    const size_t ct = saber_ct_bytes(ctx->set);

    return (int)(operation == ENCAPS ? saber_encaps_expanded(ctx, out.ct, ct, out.ss, expanded_pk,
                                                             sizeof expanded_pk, coins)
                                     : saber_decaps_expanded(ctx, out.ss, in.ct, ct, expanded_sk,
                                                             sizeof expanded_sk));
}

static int run_batch(const saber_ctx *ctx, int operation, bool expanded) {
    const size_t n = BATCH_COUNT, pk = n * saber_pk_bytes(ctx->set),
                 sk = n * saber_sk_bytes(ctx->set);
    const size_t ct = n * saber_ct_bytes(ctx->set), ss = sizeof out.ss;
    const size_t drawn = n * SABER_ENCAPS_COINS_BYTES;

    if (operation == KEYGEN) {
        return (int)saber_keygen_batch(ctx, n, out.pk, pk, out.sk, sk, coins, sizeof coins);
    }
    if (operation == ENCAPS) {
        return (
            int)(expanded
                     ? saber_encaps_expanded_batch(ctx, n, out.ct, ct, out.ss, ss, expanded_pk,
                                                   sizeof expanded_pk, coins, drawn)
                     : saber_encaps_batch(ctx, n, out.ct, ct, out.ss, ss, in.pk, pk, coins, drawn));
    }
    return (int)(expanded ? saber_decaps_expanded_batch(ctx, n, out.ss, ss, in.ct, ct, expanded_sk,
                                                        sizeof expanded_sk)
                          : saber_decaps_batch(ctx, n, out.ss, ss, in.ct, ct, in.sk, sk));
}

static int run_peer(const peer_kem *peer, int operation) {
    peer_give_coins(coins);
    return operation == KEYGEN   ? peer->keygen(out.pk, out.sk)
           : operation == ENCAPS ? peer->encaps(out.ct, out.ss, in.pk)
                                 : peer->decaps(out.ss, in.ct, in.sk);
}

static bool exists(size_t level, int which, int operation) {
    if (which == PEER_AVX2 || which == PEER_C) {
        return peer_at(level, which == PEER_AVX2) != NULL;
    }
    return operation != KEYGEN || (which != EXPANDED && which != EXPANDED_BATCH);
}

static saber_ctx context(size_t level, int which) {
    return (saber_ctx){sets[level],
                       which == PORTABLE ? &saber_profile_portable_fast : &saber_profile_fast, work,
                       sizeof work};
}

/* The time of one operation, in nanoseconds. Its first result must be that of every other case. */
static double time_case(size_t level, int which, int operation) {
    const saber_ctx ctx = context(level, which);
    const peer_kem *peer = which >= PEER_AVX2 ? peer_at(level, which == PEER_AVX2) : NULL;
    const bool batch = which == BATCH || which == EXPANDED_BATCH;

    memset(out.ss, 0, SABER_SS_BYTES);
    memset(out.pk, 0, SABER_SS_BYTES);
    const double start = nanoseconds();
    const int status = peer                ? run_peer(peer, operation)
                       : batch             ? run_batch(&ctx, operation, which == EXPANDED_BATCH)
                       : which == EXPANDED ? run_expanded(&ctx, operation)
                                           : run_plain(&ctx, operation);
    const double time = nanoseconds() - start;

    insist(status == 0, "a call failed");
    insist(operation == KEYGEN ? !memcmp(out.pk, in.pk, saber_pk_bytes(ctx.set))
                               : !memcmp(out.ss, in.ss, SABER_SS_BYTES),
           "two cases gave different bytes");
    return batch ? time / BATCH_COUNT : time;
}

static double time_block(EVP_MD_CTX *shake) {
    static const uint8_t input[SHAKE_BLOCKS * SHAKE_BLOCK_BYTES];
    const double start = nanoseconds();

    insist(EVP_DigestUpdate(shake, input, sizeof input), "OpenSSL failed");
    return (nanoseconds() - start) / SHAKE_BLOCKS;
}

static void make_inputs(size_t level) {
    const saber_ctx ctx = context(level, BATCH);

    for (size_t i = 0; i < sizeof coins; i++) {
        coins[i] = (uint8_t)(i * i / 7);
    }
    insist(!run_batch(&ctx, KEYGEN, false), "key generation failed");
    in = out;
    insist(!run_batch(&ctx, ENCAPS, false), "encapsulation failed");
    in = out;
    insist(
        !saber_expand_pk(&ctx, expanded_pk, sizeof expanded_pk, in.pk, saber_pk_bytes(ctx.set)) &&
            !saber_expand_sk(&ctx, expanded_sk, sizeof expanded_sk, in.sk, saber_sk_bytes(ctx.set)),
        "expansion failed");
}

static void keep_least(double *least, double time) {
    *least = *least > 0 && *least < time ? *least : time;
}

/* A unit of 0 stands for a case that does not exist. */
static void print_three(const double times[OPERATIONS], const double units[OPERATIONS],
                        int digits) {
    printf("  ");
    for (int i = 0; i < OPERATIONS; i++) {
        if (times[i] > 0 && units[i] > 0) {
            printf("%7.*f", digits, times[i] / units[i]);
        } else {
            printf("%7s", "-");
        }
    }
}

static void measure_level(size_t level, long rounds, EVP_MD_CTX *shake) {
    double least[CASES][OPERATIONS] = {{0}}, block = 0;

    make_inputs(level);
    for (long round = 0; round < rounds; round++) {
        keep_least(&block, time_block(shake));
        for (int which = 0; which < CASES; which++) {
            for (int operation = 0; operation < OPERATIONS; operation++) {
                /* Twice, so that no case pays for what the one before left in the caches. */
                for (int i = 0; i < 2 && exists(level, which, operation); i++) {
                    keep_least(&least[which][operation], time_case(level, which, operation));
                }
            }
        }
    }
    printf("\n%-20s%23s%23s%23s   (a block is %.0f ns)\n", saber_set_name(sets[level]),
           "microseconds", "blocks", "ratio to the peer", block);
    for (int which = 0; which < CASES; which++) {
        if (exists(level, which, DECAPS)) {
            printf("  %-18s", case_names[which]);
            print_three(least[which], (double[]){1e3, 1e3, 1e3}, 2);
            print_three(least[which], (double[]){block, block, block}, 1);
            print_three(least[which],
                        least[which == PORTABLE || which == PEER_C ? PEER_C : PEER_AVX2], 3);
            printf("\n");
        }
    }
}

int main(int argc, char **argv) {
    char *end = NULL;
    const long rounds = argc == 2 ? strtol(argv[1], &end, 10) : 0;
    EVP_MD_CTX *shake = EVP_MD_CTX_new();

    insist(rounds > 0 && !*end, "ROUNDS must be a positive number");
    insist(shake && EVP_DigestInit_ex(shake, EVP_shake128(), NULL), "OpenSSL has no SHAKE-128");
    printf("Key generation, encapsulation and decapsulation: the least of %ld rounds.\n", rounds);
    puts(peer_at(0, false) ? "The peer is pqcrypto-saber; portable-fast is held against its C."
                           : "The peer, pqcrypto-saber, is left out: it needs cargo and x86-64.");
    for (size_t level = 0; level < LEVELS; level++) {
        measure_level(level, rounds, shake);
    }
    EVP_MD_CTX_free(shake);
    return 0;
}
