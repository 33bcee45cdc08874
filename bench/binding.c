/* The library's calls in a C loop. Linked into the extension, so that both run the same code. */
#include "saber/bulk.h"

static saber_work work[SABER_BATCH_WORK_LEN(fast, saber)];
static const saber_ctx ctx = {&saber_set_saber, &saber_profile_fast, work, sizeof work};
static saber_expanded_pk public_key[SABER_EXPANDED_PK_LEN(fast, saber)];
static saber_expanded_sk private_key[SABER_EXPANDED_SK_LEN(fast, saber)];
static uint8_t pk[SABER_PK_BYTES(saber)], sk[SABER_SK_BYTES(saber)], ct[SABER_CT_BYTES(saber)];
static uint8_t ss[SABER_SS_BYTES], coins[SABER_KEYGEN_COINS_BYTES];

/* Runs the call so many times; 0 if all succeed. */
#define LOOP(name, ...)                                                 \
    __attribute__((visibility("default"))) int loop_##name(int times) { \
        saber_status status = SABER_OK;                                 \
        while (times-- && status == SABER_OK) {                         \
            status = saber_##name(&ctx, __VA_ARGS__);                   \
        }                                                               \
        return (int)status;                                             \
    }

LOOP(keygen, pk, sizeof pk, sk, sizeof sk, coins)
LOOP(encaps, ct, sizeof ct, ss, pk, sizeof pk, coins)
LOOP(decaps, ss, ct, sizeof ct, sk, sizeof sk)
LOOP(expand_pk, public_key, sizeof public_key, pk, sizeof pk)
LOOP(expand_sk, private_key, sizeof private_key, sk, sizeof sk)
LOOP(encaps_expanded, ct, sizeof ct, ss, public_key, sizeof public_key, coins)
LOOP(decaps_expanded, ss, ct, sizeof ct, private_key, sizeof private_key)
