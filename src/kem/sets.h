/* A wire format: a few integers, and how seeds expand. */
#ifndef SABER_SETS_H
#define SABER_SETS_H

#include "saber/saber.h"
#include "types.h"

typedef enum {
    SABER_MATRIX_PLAIN = SABER_PLAIN_,          /* one stream, row after row */
    SABER_MATRIX_PAIRED = SABER_PAIRED_,        /* one stream, two entries to five blocks */
    SABER_MATRIX_INDEXED = SABER_INDEXED_,      /* a stream for each entry */
    SABER_MATRIX_TRANSPOSED = SABER_TRANSPOSED_ /* as plain, but column after column */
} saber_matrix_kind;

/* Word-aligned, so that it is copied from flash in two loads. */
typedef struct {
    _Alignas(4) uint8_t rank;
    uint8_t t_bits;      /* of a coefficient of cm */
    uint8_t secret_bits; /* of a coefficient of s in the secret key */
    uint8_t matrix;
    uint8_t mu;
    uint8_t cm_rounding;                /* added before cm is cut to t_bits */
    bool gapped_keygen, gapped_encrypt; /* the secret skips the bytes that Saber+ skips */
} saber_params;

struct saber_set {
    saber_params params;
    const char *name;
};

enum {
    SABER_P_POLY_BYTES = SABER_N * SABER_P_BITS / 8,
    SABER_Q_POLY_BYTES = SABER_N * SABER_Q_BITS / 8
};

/* pk = b | seed,  sk = s | pk | H(pk) | z,  ct = b' | cm */
static inline size_t saber_vector_bytes(const saber_params *params) {
    return (size_t)params->rank * SABER_P_POLY_BYTES;
}

static inline size_t saber_secret_bytes(const saber_params *params) {
    return (size_t)params->rank * params->secret_bits * (SABER_N / 8);
}

#endif
