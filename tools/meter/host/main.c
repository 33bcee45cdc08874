/* Times the library's public calls in one process beside OpenSSL's SHAKE-128 and the peers.
 *
 * Every round times each case once, so all meet the same clock speeds and the same neighbours, and
 * a case's figure is its least time. A block is OpenSSL's time for 168 bytes of a long input.
 */
#define _POSIX_C_SOURCE 199309L /* NOLINT: for clock_gettime */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <openssl/evp.h>
#include <saber/bulk.h>
#include <saber/profiles.h>

#include "peer.h"

enum { KEYGEN, ENCAPS, DECAPS, OPERATIONS };
enum { SINGLE, EXPANDED, BATCH, EXPANDED_BATCH, AVX2, PORTABLE, EARLIER, PEERS };
enum { PEER_C = PEERS + SABER_IN_C, PEER_AVX2, ML_KEM, CASES };
enum { LEVELS = 3, BATCH_COUNT = 4, SHAKE_BLOCKS = 64, SHAKE_BLOCK_BYTES = 168 };

static const char *const case_names[CASES] = {"fast",
                                              "fast, expanded key",
                                              "fast, batch of 4",
                                              "fast, both",
                                              "avx2",
                                              "portable-fast",
                                              "fast, at AGAINST",
                                              "PQClean Saber, C",
                                              "PQClean Saber, AVX2",
                                              "PQClean ML-KEM, AVX2"};
static const saber_set *const sets[LEVELS] = {&saber_set_lightsaber, &saber_set_saber,
                                              &saber_set_firesaber};

typedef struct {
    uint8_t pk[BATCH_COUNT * SABER_PK_BYTES(any)], sk[BATCH_COUNT * SABER_SK_BYTES(any)];
    uint8_t ct[BATCH_COUNT * SABER_CT_BYTES(any)], ss[BATCH_COUNT * SABER_SS_BYTES];
} exchanges;

/* A build of the library: this one, or that of an earlier commit. */
typedef struct {
    __typeof__(saber_keygen) *keygen;
    __typeof__(saber_encaps) *encaps;
    __typeof__(saber_decaps) *decaps;
    __typeof__(saber_set_by_name) *set;
    __typeof__(saber_profile_by_name) *profile;
} library;

static const library ours = {saber_keygen, saber_encaps, saber_decaps, saber_set_by_name,
                             saber_profile_by_name};
static library earlier;
static exchanges in, out, ml_kem_in;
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

static int run_plain(const library *build, const saber_ctx *ctx, const saber_set *set,
                     int operation) {
    const size_t pk = saber_pk_bytes(set), sk = saber_sk_bytes(set), ct = saber_ct_bytes(set);

    return (int)(operation == KEYGEN   ? build->keygen(ctx, out.pk, pk, out.sk, sk, coins)
                 : operation == ENCAPS ? build->encaps(ctx, out.ct, ct, out.ss, in.pk, pk, coins)
                                       : build->decaps(ctx, out.ss, in.ct, ct, in.sk, sk));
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

static int run_peer(const peer_kem *peer, const exchanges *given, int operation) {
    peer_give_coins(coins);
    return operation == KEYGEN   ? peer->keygen(out.pk, out.sk)
           : operation == ENCAPS ? peer->encaps(out.ct, out.ss, given->pk)
                                 : peer->decaps(out.ss, given->ct, given->sk);
}

static const peer_kem *peer_of(size_t level, int which) {
    return which >= PEERS ? peer_at(level, (peer_kind)(which - PEERS)) : NULL;
}

static saber_ctx context(size_t level, int which) {
    const library *const build = which == EARLIER ? &earlier : &ours;
    const char *const profile = which == AVX2 || which == PORTABLE ? case_names[which] : "fast";

    return (saber_ctx){build->set(saber_set_name(sets[level])), build->profile(profile), work,
                       sizeof work};
}

static bool exists(size_t level, int which, int operation) {
    if (which >= PEERS || which == EARLIER) {
        return which == EARLIER ? earlier.keygen != NULL : peer_of(level, which) != NULL;
    }
    if (which == AVX2) {
        const saber_ctx ctx = context(level, which);
        return saber_check_secret_key(&ctx, in.sk, 0) == SABER_ERROR_INPUT_LENGTH; /* it can run */
    }
    return operation != KEYGEN || (which != EXPANDED && which != EXPANDED_BATCH);
}

/* The time of one operation, in nanoseconds. Its first result must be that of every other case. */
static double time_case(size_t level, int which, int operation) {
    const saber_ctx ctx = context(level, which);
    const peer_kem *peer = peer_of(level, which);
    const exchanges *const given = which == ML_KEM ? &ml_kem_in : &in;
    const bool batch = which == BATCH || which == EXPANDED_BATCH;

    memset(out.ss, 0, SABER_SS_BYTES);
    memset(out.pk, 0, SABER_SS_BYTES);
    const double start = nanoseconds();
    const int status = peer                ? run_peer(peer, given, operation)
                       : batch             ? run_batch(&ctx, operation, which == EXPANDED_BATCH)
                       : which == EXPANDED ? run_expanded(&ctx, operation)
                                           : run_plain(which == EARLIER ? &earlier : &ours, &ctx,
                                                       sets[level], operation);
    const double time = nanoseconds() - start;

    insist(status == 0, "a call failed");
    insist(operation == KEYGEN ? !memcmp(out.pk, given->pk, saber_pk_bytes(sets[level]))
                               : !memcmp(out.ss, given->ss, SABER_SS_BYTES),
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
    for (int operation = KEYGEN; operation < DECAPS && peer_of(level, ML_KEM); operation++) {
        insist(!run_peer(peer_of(level, ML_KEM), &ml_kem_in, operation), "ML-KEM failed");
        ml_kem_in = out;
    }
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
    printf("\n%-23s%23s%23s%23s%23s%23s   (a block is %.0f ns)\n", saber_set_name(sets[level]),
           "microseconds", "blocks", "ratio to their Saber", "to their ML-KEM", "to AGAINST",
           block);
    for (int which = 0; which < CASES; which++) {
        if (exists(level, which, DECAPS)) {
            printf("  %-21s", case_names[which]);
            print_three(least[which], (double[]){1e3, 1e3, 1e3}, 2);
            print_three(least[which], (double[]){block, block, block}, 1);
            print_three(least[which],
                        least[which == PORTABLE || which == PEER_C ? PEER_C : PEER_AVX2], 3);
            print_three(least[which], least[ML_KEM], 3);
            print_three(least[which], least[EARLIER], 3);
            printf("\n");
        }
    }
}

static void load_earlier(const char *path) {
    void *const handle = dlopen(path, RTLD_NOW);

    insist(handle != NULL, "the earlier library cannot be loaded");
    earlier = (library){dlsym(handle, "saber_keygen"), dlsym(handle, "saber_encaps"),
                        dlsym(handle, "saber_decaps"), dlsym(handle, "saber_set_by_name"),
                        dlsym(handle, "saber_profile_by_name")};
}

int main(int argc, char **argv) {
    char *end = NULL;
    const long rounds = argc >= 2 ? strtol(argv[1], &end, 10) : 0;
    EVP_MD_CTX *shake = EVP_MD_CTX_new();

    insist(rounds > 0 && !*end, "ROUNDS must be a positive number");
    insist(shake && EVP_DigestInit_ex(shake, EVP_shake128(), NULL), "OpenSSL has no SHAKE-128");
    printf("Key generation, encapsulation and decapsulation: the least of %ld rounds.\n", rounds);
    puts(peer_at(0, SABER_IN_C) ? "The peers are the crates pqcrypto-saber and pqcrypto-mlkem. "
                                  "Plain C is held against plain C."
                                : "The peers are left out: they need cargo and x86-64.");
    if (argc > 2) {
        load_earlier(argv[2]);
    }
    for (size_t level = 0; level < LEVELS; level++) {
        measure_level(level, rounds, shake);
    }
    EVP_MD_CTX_free(shake);
    return 0;
}
