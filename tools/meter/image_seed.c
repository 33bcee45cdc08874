/* KIND=seed: the public key and the ciphertext are wires, and the coins are the whole key. */
#include "image.h"
#include "wire.h"

CONTEXT(SABER_SEED_WORK_LEN);

int bench_keygen(uint8_t *pk, const uint8_t *coins) {
    wire.out = pk;
    return (int)saber_seed_public_key(&ctx, &io, coins);
}

int bench_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *coins) {
    wire.in = ct;
    return (int)saber_seed_decaps(&ctx, &io, ss, coins);
}
