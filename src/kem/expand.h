/* Matrix(seed) and Secret(seed), a polynomial at a time as they are needed. */
#ifndef SABER_EXPAND_H
#define SABER_EXPAND_H

#include "kem/call.h"
#include "sym/sponge.h"

/* The entries of A, packed in 13 bits, in the order of the XOF's stream. */
typedef struct {
    saber_source source;
    saber_call *call;
    const uint8_t *seed;
    uint8_t lanes_read;  /* of what a reader takes as a unit: an entry, two entries, or a chunk */
    uint8_t row, column; /* of an indexed matrix. A doubled one counts its fields in `column` */
    bool by_columns;     /* only an indexed matrix can be read in either order */
} saber_matrix;

enum { SABER_ENTRY_LANES = SABER_Q_POLY_BYTES / SABER_LANE_BYTES };

/* The last two are for Saber+. */
saber_reader saber_read_plain_matrix, saber_read_paired_matrix, saber_read_indexed_matrix;

void saber_matrix_from_seed(saber_matrix *matrix, saber_call *call, const uint8_t *seed);

/* From here to its last entry, a matrix that is not in memory has the call's hash to itself. */
SABER_INLINE void saber_start_matrix(const saber_matrix *matrix) {
    if (!matrix->source.next) {
        saber_xof_start(&matrix->call->hash, matrix->seed);
    }
}

/* Which entry of the stream is (i, j) of the matrix that Encrypt uses. KeyGen uses its transpose.
 */
SABER_INLINE size_t saber_entry_in_stream(const saber_params *params, size_t i, size_t j) {
    return params->matrix == SABER_MATRIX_TRANSPOSED ? saber_times(j, params->rank) + i
                                                     : saber_times(i, params->rank) + j;
}

/* The next polynomial of a secret, which is number `index`, from the call's XOF. `temp` has mu
 * lanes. */
void saber_sample_secret(saber_call *call, saber_nibbles *out, unsigned index, bool gapped,
                         uint8_t *temp);

/* The lanes that a gapped secret leaves unused before a chunk: one after each half of a polynomial
 * at rank 2; nine before s[2] at rank 3, and before s[1] at rank 4. */
SABER_INLINE size_t saber_gap_before(unsigned rank, unsigned chunk) {
    if (rank == 2) {
        return chunk > 0 && chunk % 2 == 0 ? 1 : 0;
    }
    return chunk == (rank == 3 ? 2 * SABER_CHUNKS : SABER_CHUNKS) ? 9 : 0;
}

/* What follows the seed of entry (i, j) of an indexed matrix. */
SABER_INLINE uint32_t saber_indexed_suffix(unsigned i, unsigned j) {
    return i | j << 8 | (uint32_t)SABER_SHAKE_SUFFIX << 16;
}

#endif
