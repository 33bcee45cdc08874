/* KIND=stream: the ciphertext is a wire, and the keys stand for flash. */
#include "image.h"
#include "wire.h"

#ifndef WORK_LEN
#define WORK_LEN SABER_STREAM_WORK_LEN
#endif

CONTEXT(WORK_LEN);

int bench_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    wire.out = ct;
    return (int)saber_stream_encaps(&ctx, &io, ss, pk, PK_BYTES, coins);
}

int bench_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    wire.in = ct;
    return (int)saber_stream_decaps(&ctx, &io, ss, sk, SK_BYTES);
}
