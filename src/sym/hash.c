#include "sym/hash.h"

void saber_hash_h(saber_hash *hash, uint8_t out[SABER_SEED_BYTES], const uint8_t *in, size_t size) {
    const saber_symmetric *const functions = hash->functions;

    functions->start(hash, SABER_H);
    functions->absorb(hash, in, size / SABER_LANE_BYTES);
    functions->finish(hash);
    hash->squeeze(hash, out, SABER_SEED_LANES);
}

void saber_hash_both(saber_hash *hash, saber_hash_kind kind, void *out, const uint8_t *first,
                     const uint8_t *second) {
    const saber_symmetric *const functions = hash->functions;

    functions->start(hash, kind);
    functions->absorb(hash, first, SABER_SEED_LANES);
    functions->absorb(hash, second, SABER_SEED_LANES);
    functions->finish(hash);
    hash->squeeze(hash, out, kind == SABER_G ? 2 * SABER_SEED_LANES : SABER_SEED_LANES);
}

void saber_xof_start(saber_hash *hash, const uint8_t seed[SABER_SEED_BYTES]) {
    const saber_symmetric *const functions = hash->functions;

    functions->start(hash, SABER_XOF);
    functions->absorb(hash, seed, SABER_SEED_LANES);
    functions->finish(hash);
}
