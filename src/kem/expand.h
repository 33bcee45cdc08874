/* Seeds to polynomials, one at a time as they are needed. */
#ifndef SABER_EXPAND_H
#define SABER_EXPAND_H

#include "kem/job.h"

/* Points the source at entry (i, j) of the matrix as the XOF yields it. Unless the matrix is
 * indexed, entries must be read in order, row after row. */
void saber_open_entry(saber_job *job, saber_source *source, unsigned i, unsigned j);

/* The lanes that Saber+ leaves unused before a chunk of the secret vector. */
SABER_INLINE size_t saber_gap_before(unsigned rank, unsigned chunk) {
    if (rank == 2) {
        return chunk > 0 && chunk % 2 == 0;
    }
    return chunk == (rank == 3 ? 2 * SABER_CHUNKS : SABER_CHUNKS) ? 9 : 0;
}

/* From the seed job->secret. */
saber_secret_reader saber_sample_secret;

#endif
