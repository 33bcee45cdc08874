#include "kem/pke.h"

#include "bytes.h"
#include "kem/expand.h"
#include "kem/schedule.h"
#include "kem/secret_key.h"

/* Packs a result onto job->out, or else compares it with job->in. */
static void deliver(saber_job *job, saber_coef *result, unsigned width, unsigned shift,
                    unsigned addend) {
    const saber_codec *codec = job->profile->codec;
    const size_t size = (size_t)width * SABER_LANE_BYTES;

    for (saber_coef *chunk = result; chunk != result + SABER_N; chunk += SABER_CHUNK) {
        uint8_t *packed = job->out && saber_is_word_aligned(job->out) ? job->out : (uint8_t *)chunk;
        codec->pack(packed, chunk, width, shift, addend);
        if (job->out) {
            if (packed != job->out) {
                saber_copy(job->out, packed, size);
            }
            job->out += size;
        } else {
            job->fault |= saber_difference(job->in, packed, size);
            job->in += size;
        }
    }
}

/* Adds -512 m, modulo 1024, two coefficients at a time. */
SABER_INLINE void add_message(saber_word *pairs, const uint8_t *message) {
    const union {
        uint16_t coefs[2];
        uint32_t word;
    } first = {{512, 0}}, second = {{0, 512}};

    for (const uint8_t *end = message + SABER_SEED_BYTES; message != end; message++) {
        const uint32_t byte = *message;
        SABER_UNROLL
        for (unsigned bit = 0; bit < 8; bit += 2) {
            *pairs++ ^= (byte >> bit & 1) * first.word ^ (byte >> (bit + 1) & 1) * second.word;
        }
    }
}

/* Rows of A s are rounded to b or b'. The inner product takes the message, job->extra, into cm. */
static void write_rounded(saber_job *job, unsigned row, saber_coef *result) {
    const unsigned t_bits = job->params.t_bits;

    if (row < job->params.rank) {
        deliver(job, result, SABER_P_BITS, SABER_Q_BITS - SABER_P_BITS, SABER_H1);
        return;
    }
    add_message((void *)result, job->extra);
    deliver(job, result, t_bits, SABER_P_BITS - t_bits, job->params.cm_rounding);
}

static void sample_into_key(saber_job *job, unsigned index, saber_nibbles *out, uint8_t *temp) {
    saber_sample_secret(job, index, out, temp);
    saber_store_secret(job, job->extra, index, out);
}

void saber_pke_keygen(saber_job *job, uint8_t *pk, uint8_t *sk,
                      const uint8_t seeds[SABER_PAIR_BYTES]) {
    saber_xof_start(&job->sponge, seeds, SABER_XOF_PLAIN);
    saber_xof_read(&job->sponge, saber_pair(job), SABER_SEED_LANES);

    job->matrix_seed = saber_pair(job);
    job->vector = NULL;
    job->read_secret = sample_into_key;
    job->write_result = write_rounded;
    job->secret = seeds + SABER_SEED_BYTES;
    job->gapped = job->params.gapped_keygen;
    job->out = pk;
    job->extra = sk;
    if (saber_keygen_by_columns(&job->params)) {
        saber_multiply_by_columns(job, pk);
    } else {
        saber_multiply_by_rows(job);
    }
}

SABER_INLINE void set_up_encryption(saber_job *job, uint8_t *ct, const uint8_t *expected,
                                    const uint8_t *pk, uint8_t *message, const uint8_t *seed) {
    job->vector = pk;
    job->read_secret = saber_sample_secret;
    job->write_result = write_rounded;
    job->secret = seed;
    job->gapped = job->params.gapped_encrypt;
    job->in = expected;
    job->out = ct;
    job->extra = message;
    job->fault = 0;
}

void saber_pke_encrypt(saber_job *job, uint8_t *ct, const uint8_t *expected, const uint8_t *pk,
                       uint8_t *message, const uint8_t *seed) {
    job->matrix_seed = pk + saber_vector_bytes(&job->params);
    set_up_encryption(job, ct, expected, pk, message, seed);
    if (saber_encrypt_by_columns(&job->params, job->profile)) {
        saber_multiply_by_columns(job, NULL);
    } else {
        saber_multiply_by_rows(job);
    }
}

void saber_pke_encrypt_stored(saber_job *job, uint8_t *ct, const uint8_t *expected,
                              const uint8_t *pk, uint8_t *message, const uint8_t *seed,
                              const uint8_t *matrix) {
    job->matrix_seed = matrix;
    set_up_encryption(job, ct, expected, pk, message, seed);
    saber_multiply_stored(job);
}

/* Takes cm, at job->in, from the inner product and keeps the top bits. */
static void write_message(saber_job *job, unsigned row, saber_coef *result) {
    const unsigned t_bits = job->params.t_bits, shift = SABER_P_BITS - t_bits;
    const uint32_t h2 = saber_h2(&job->params);
    const uint8_t *cm = job->in;
    uint8_t *const out = job->out;

    (void)row;
    for (size_t i = 0; i < SABER_SEED_BYTES; i++, cm += t_bits) {
        /* Two loads reach the eight fields. They may begin before cm, within b'. */
        const unsigned reach = (t_bits + 1) / 2;
        const uint32_t halves[2] = {saber_load32(cm + reach - 4) >> (32 - 8 * reach),
                                    saber_load32(cm + t_bits - 4) >> (32 - 4 * t_bits)};
        uint32_t byte = 0;
        SABER_UNROLL
        for (unsigned half = 0; half < 2; half++) {
            uint32_t bits = halves[half];
            SABER_UNROLL
            for (unsigned k = 0; k < 4; k++, bits >>= t_bits) {
                byte = byte >> 1 | ((*result++ + h2 - (bits << shift)) & 512);
            }
        }
        out[i] = (uint8_t)(byte >> 2);
    }
}

void saber_pke_decrypt(saber_job *job, uint8_t *message, const uint8_t *ct, const uint8_t *sk) {
    job->matrix_seed = NULL;
    job->vector = ct;
    job->read_secret = saber_load_secret;
    job->write_result = write_message;
    job->secret = sk;
    job->in = ct + saber_vector_bytes(&job->params);
    job->out = message;
    job->fault = 0;
    saber_multiply_by_rows(job);
}
