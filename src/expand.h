/* Seeds to polynomials, one at a time as they are needed. */
#ifndef SABER_EXPAND_H
#define SABER_EXPAND_H

#include "job.h"

/* Points the source at entry (i, j) of the matrix as the XOF yields it. Unless the matrix is
 * indexed, entries must be read in order, row after row. */
void saber_open_entry(saber_job *job, saber_source *source, unsigned i, unsigned j);

/* From the seed job->secret. */
saber_secret_reader saber_sample_secret;

#endif
