/* PQClean's Saber, as the crate pqcrypto-saber compiles it. */
#ifndef BENCH_HOST_PEER_H
#define BENCH_HOST_PEER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int (*keygen)(uint8_t *pk, uint8_t *sk);
    int (*encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
    int (*decaps)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
} peer_kem;

/* Its AVX2 or its plain C at a level from 0 to 2; null if it is not built, or cannot run here. */
const peer_kem *peer_at(size_t level, bool avx2);

/* Its next call draws these bytes, so that no generator is inside the timing. */
void peer_give_coins(const uint8_t *coins);

#endif
