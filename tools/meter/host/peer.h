/* PQClean's Saber and ML-KEM, as the crates pqcrypto-saber and pqcrypto-mlkem compile them. */
#ifndef BENCH_HOST_PEER_H
#define BENCH_HOST_PEER_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int (*keygen)(uint8_t *pk, uint8_t *sk);
    int (*encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
    int (*decaps)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
} peer_kem;

typedef enum { SABER_IN_C, SABER_IN_AVX2, ML_KEM_IN_AVX2 } peer_kind;

/* At a level from 0 to 2; null if it is not built, or cannot run here. */
const peer_kem *peer_at(size_t level, peer_kind kind);

/* Its next call draws these bytes, so that no generator is inside the timing. */
void peer_give_coins(const uint8_t *coins);

#endif
