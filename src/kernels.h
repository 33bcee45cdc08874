/* The boundary between the scheme and a back end: a profile is one choice of each kernel here.
 * A kernel counts the stack that it uses in `mark`; stack.h says how. */
#ifndef SABER_KERNELS_H
#define SABER_KERNELS_H

#include "saber/saber.h"
#include "stack.h"

/* Keccak-f[1600]. A back end may order the bits within a lane as it likes. An all-zero state is
 * the empty one. Byte pointers may have any alignment, and count is at least 1. */
typedef struct {
    void (*permute)(saber_lane state[SABER_STATE_LANES], saber_watermark *mark);
    void (*absorb)(saber_lane *lanes, const uint8_t *in, size_t count,
                   saber_watermark *mark); /* lanes ^= in */
    void (*extract)(uint8_t *out, const saber_lane *lanes, size_t count, saber_watermark *mark);
} saber_keccak;

/* Conversions between bytes and coefficients. Each call handles SABER_CHUNK coefficients, which
 * fill `width` (or mu) lanes. Byte pointers are aligned as a word is. */
enum {
    SABER_CHUNK = 64,
    SABER_CHUNKS = SABER_N / SABER_CHUNK,
    SABER_CHUNK_BYTES = 2 * SABER_CHUNK,
    SABER_SAMPLED_BYTES = SABER_CHUNK / 2 /* a chunk in nibbles */
};

/* The centred binomial sampler, for mu = 6, 8 or 10. out may be in. */
typedef void saber_sampler(saber_nibbles *out, const uint8_t *in, unsigned mu,
                           saber_watermark *mark);
/* Packs bits shift .. shift + width - 1 of each (in[i] + addend), for width = 3, 4, 6 or 10
 * and shift + width <= 13. out may overlap in, unless it lies above it. */
typedef void saber_packer(uint8_t *out, const saber_coef *in, unsigned width, unsigned shift,
                          unsigned addend, saber_watermark *mark);
/* Fields of 10 or 13 bits, extended with their sign. */
typedef void saber_unpacker(saber_coef *out, const uint8_t *in, unsigned width,
                            saber_watermark *mark);

typedef struct {
    saber_sampler *sample;
    saber_packer *pack;
    saber_unpacker *unpack;
} saber_codec;

/* A public polynomial as packed bytes, from the XOF or from a key or ciphertext: source.h. */
typedef struct saber_source saber_source;

/* One product a * s modulo x^256 + 1. Every buffer is aligned as a lane is. */
typedef struct {
    void *sum;          /* the running sum, in the multiplier's own form */
    const void *secret; /* the output of `prepare`, or nibbles if there is none */
    void *scratch;
    saber_source *source;   /* yields a, and must be read to its end */
    saber_unpacker *unpack; /* the profile's */
    saber_watermark *mark;
    uint8_t width; /* bits in a coefficient of a: 13 or 10 */
    bool first;    /* the sum is still undefined: set it rather than add to it */
} saber_product;

/* Sums of up to four products, right in their low `width` bits for every a and valid s.
 * catalog/ says which profile has which; arch/armv7em/schoolbook.c is a short one to read first. */
typedef struct {
    /* Transforms a secret for any number of products. Null if they read the nibbles. */
    void (*prepare)(void *secret, const saber_nibbles *s, void *scratch, saber_watermark *mark);
    void (*multiply)(const saber_product *product);
    /* Optional: sets the sum to two products at once. The scratch, the sum and both prepared
     * secrets lie in that order, without gaps. */
    void (*multiply_two)(const saber_product *product);
    /* Turns a sum into saber_coef[256], in place. Null if it has that form already. */
    void (*finish)(void *sum, void *scratch, saber_watermark *mark);
    /* Multiples of a lane. The scratch has at least SABER_CHUNK_BYTES. */
    uint16_t secret_bytes, sum_bytes, scratch_bytes;
} saber_multiplier;

/* From catalog/multipliers.toml: the initialisers of those three, and the last as a constant. */
#define SABER_SIZES_OF(name) SABER_SIZES_##name
#define SABER_SCRATCH_OF(name) SABER_SCRATCH_##name

/* How a matrix-vector product spends memory; schedule.c has the loops. */
typedef enum {
    SABER_PREPARE_EACH_TIME, /* by rows, with the secret vector held as nibbles */
    SABER_PREPARE_ONCE,      /* by rows, with the whole secret vector held prepared */
    SABER_PREFER_COLUMNS     /* by columns if the set's matrix allows, else PREPARE_EACH_TIME */
} saber_strategy;

typedef struct saber_vector_kernels saber_vector_kernels; /* vector_kernels.h */

/* Its size is part of the shared library's ABI. */
struct saber_profile {
    const char *name;
    const saber_keccak *keccak;
    const saber_codec *codec;
    const saber_multiplier *by_rows;    /* where one sum is open at a time */
    const saber_multiplier *by_columns; /* where one secret is held at a time */
    uint8_t strategy;
#if defined(SABER_WIDE)
    const saber_vector_kernels *vectors; /* if any, src/wide takes over where the CPU has them */
    bool needs_vectors;                  /* and elsewhere calls fail */
#endif
};

#include "generated/catalog.h"

saber_unpacker saber_unpack_unrolled;

/* For back ends whose state is plain lanes. */
void saber_keccak_absorb(saber_lane *lanes, const uint8_t *in, size_t count, saber_watermark *mark);
void saber_keccak_extract(uint8_t *out, const saber_lane *lanes, size_t count,
                          saber_watermark *mark);

#endif
