/* One key exchange, with randomness from the operating system.
 *
 *     cc exchange.c $(pkg-config --cflags --libs saber) && ./a.out
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include <saber/saber.h>

static void draw(uint8_t *coins, size_t size) {
    if (getentropy(coins, size) != 0) {
        perror("getentropy");
        exit(EXIT_FAILURE);
    }
}

static void check(saber_status status) {
    if (status != SABER_OK) {
        fprintf(stderr, "saber: %s\n", saber_status_text(status));
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    static saber_work work[SABER_WORK_LEN(fast, saber)];
    const saber_ctx ctx = {&saber_set_saber, &saber_profile_fast, work, sizeof work};
    uint8_t pk[SABER_PK_BYTES(saber)], sk[SABER_SK_BYTES(saber)], ct[SABER_CT_BYTES(saber)];
    uint8_t alice[SABER_SS_BYTES], bob[SABER_SS_BYTES], coins[SABER_KEYGEN_COINS_BYTES];

    /* Alice makes a key pair, and sends pk. */
    draw(coins, SABER_KEYGEN_COINS_BYTES);
    check(saber_keygen(&ctx, pk, sizeof pk, sk, sizeof sk, coins));

    /* Bob makes a secret for her key, and sends ct. */
    draw(coins, SABER_ENCAPS_COINS_BYTES);
    check(saber_encaps(&ctx, ct, sizeof ct, bob, pk, sizeof pk, coins));

    /* Alice recovers it. */
    check(saber_decaps(&ctx, alice, ct, sizeof ct, sk, sizeof sk));

    const int agree = memcmp(alice, bob, SABER_SS_BYTES) == 0;
    puts(agree ? "Alice and Bob share a secret." : "The secrets differ.");

    saber_wipe(coins, sizeof coins);
    saber_wipe(sk, sizeof sk);
    saber_wipe(alice, sizeof alice);
    saber_wipe(bob, sizeof bob);
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
