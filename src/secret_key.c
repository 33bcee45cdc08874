#include "secret_key.h"

#include "bytes.h"

void saber_store_secret(const saber_job *job, uint8_t *sk, unsigned index, const saber_nibbles *s,
                        uint8_t *temp) {
    const saber_codec *codec = job->profile->codec;
    const unsigned width = job->params.secret_bits;
    const size_t chunk_bytes = (size_t)width * SABER_LANE_BYTES;
    saber_coef *coefs = (void *)temp;

    sk += chunk_bytes * SABER_CHUNKS * index;
    for (unsigned chunk = 0; chunk < SABER_CHUNKS; chunk++, sk += chunk_bytes) {
        for (saber_coef *eight = coefs; eight != coefs + SABER_CHUNK; eight += 8) {
            const saber_nibbles word = *s++;
            SABER_UNROLL
            for (unsigned i = 0; i < 8; i++) {
                eight[i] = (saber_coef)saber_nibble(&word, i);
            }
        }
        codec->pack(temp, coefs, width, 0, 0);
        saber_copy(sk, temp, chunk_bytes);
    }
}

void saber_load_secret(saber_job *job, unsigned index, saber_nibbles *out, uint8_t *temp) {
    const saber_codec *codec = job->profile->codec;
    const unsigned width = job->params.secret_bits, limit = job->params.mu / 2U;
    const size_t chunk_bytes = (size_t)width * SABER_LANE_BYTES;
    const uint8_t *in = job->secret + chunk_bytes * SABER_CHUNKS * index;
    saber_coef *coefs = (void *)(temp + SABER_CHUNK_BYTES);

    for (unsigned chunk = 0; chunk < SABER_CHUNKS; chunk++, in += chunk_bytes) {
        saber_copy(temp, in, chunk_bytes);
        codec->unpack(coefs, temp, width);
        for (const saber_coef *eight = coefs; eight != coefs + SABER_CHUNK; eight += 8) {
            uint32_t nibbles = 0, margins = 0;
            SABER_UNROLL
            for (unsigned i = 0; i < 8; i++) {
                const uint32_t s = eight[i];
                margins |= (limit + s) | (limit - s);
                nibbles = nibbles >> 4 | s << 28;
            }
            job->fault |= margins & 0x8000; /* the sign of a 16-bit margin */
            *out++ = nibbles & ~saber_mask_if_nonzero(job->fault);
        }
    }
}
