#include "peer.h"

static const uint8_t *next_coins;

void peer_give_coins(const uint8_t *coins) {
    next_coins = coins;
}

#if defined(WITH_PEER) && defined(__x86_64__)
#include <string.h>

int PQCRYPTO_RUST_randombytes(uint8_t *out, size_t size) {
    memcpy(out, next_coins, size);
    next_coins += size;
    return 0;
}

#define DECLARE(name)                                                                 \
    int PQCLEAN_##name##_crypto_kem_keypair(uint8_t *, uint8_t *);                    \
    int PQCLEAN_##name##_crypto_kem_enc(uint8_t *, uint8_t *, const uint8_t *);       \
    int PQCLEAN_##name##_crypto_kem_dec(uint8_t *, const uint8_t *, const uint8_t *); \
    static const peer_kem name = {PQCLEAN_##name##_crypto_kem_keypair,                \
                                  PQCLEAN_##name##_crypto_kem_enc,                    \
                                  PQCLEAN_##name##_crypto_kem_dec}

DECLARE(LIGHTSABER_CLEAN);
DECLARE(LIGHTSABER_AVX2);
DECLARE(SABER_CLEAN);
DECLARE(SABER_AVX2);
DECLARE(FIRESABER_CLEAN);
DECLARE(FIRESABER_AVX2);
DECLARE(MLKEM512_AVX2);
DECLARE(MLKEM768_AVX2);
DECLARE(MLKEM1024_AVX2);

const peer_kem *peer_at(size_t level, peer_kind kind) {
    static const peer_kem *const peers[][3] = {
        {&LIGHTSABER_CLEAN, &LIGHTSABER_AVX2, &MLKEM512_AVX2},
        {&SABER_CLEAN, &SABER_AVX2, &MLKEM768_AVX2},
        {&FIRESABER_CLEAN, &FIRESABER_AVX2, &MLKEM1024_AVX2}};
    return kind != SABER_IN_C && !__builtin_cpu_supports("avx2") ? NULL : peers[level][kind];
}
#else
const peer_kem *peer_at(size_t level, peer_kind kind) {
    (void)level;
    (void)kind;
    return NULL;
}
#endif
