/* A wire format: a few integers, and how seeds expand. */
#ifndef SABER_SETS_H
#define SABER_SETS_H

#include "saber/saber.h"
#include "source.h"
#include "sym/hash.h"

typedef enum {
    SABER_MATRIX_PLAIN,      /* one stream, row after row */
    SABER_MATRIX_PAIRED,     /* one stream, two entries to five blocks */
    SABER_MATRIX_INDEXED,    /* a stream for each entry */
    SABER_MATRIX_TRANSPOSED, /* as plain, but column after column */
    SABER_MATRIX_DOUBLED     /* as plain, but in uSaber's 12 bits */
} saber_matrix_kind;

/* Word-aligned, so that it is copied from flash in two loads. */
typedef struct {
    _Alignas(4) uint8_t rank; /* l */
    uint8_t t_bits;           /* of a coefficient of cm */
    uint8_t secret_bits;      /* of a coefficient of s in the secret key */
    uint8_t matrix;           /* a saber_matrix_kind */
    uint8_t mu;
    uint8_t cm_rounding; /* added to cm before its shift: h1; 0 in round 1 and Saber# */
    bool gapped_keygen, gapped_encrypt; /* the secret skips the bytes that Saber+ skips */
} saber_params;

/* uSaber's secret, in place of the profile's sampler and of secret_key.c's own fields. */
typedef struct {
    saber_sampler *sample;
    void (*store)(uint8_t *out, const saber_nibbles *polynomial, saber_watermark *mark);
    /* Gives zero if and only if the fields are in range. What it writes always is. */
    uint32_t (*load)(saber_nibbles *chunk, const uint8_t *in, saber_watermark *mark);
} saber_secret_codec;

SABER_INLINE bool saber_is_uniform(const saber_params *params) {
    return params->mu == 2;
}

/* Only the sets that a program names bring their functions into it. */
typedef struct {
    const char *name;
    const saber_symmetric *symmetric;
    saber_reader *read_matrix;         /* one of expand.h or usaber.h */
    const saber_secret_codec *uniform; /* null unless the secret is */
} saber_set_details;

/* Its size is part of the shared library's ABI. */
struct saber_set {
    saber_params params;
    const saber_set_details *details;
};

#endif
