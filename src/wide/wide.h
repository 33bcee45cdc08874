/* The operations of kem/kem.h and kem/keys.h over vector kernels, SABER_WAYS exchanges in step. */
#ifndef SABER_WIDE_H
#define SABER_WIDE_H

#include "kem/call.h"

#if defined(SABER_WIDE)
#include "vector_kernels.h"
#endif

/* Each runs `count` jobs, of which `job` is the first, and leaves it changed. */
void saber_wide_keygen(saber_call *call, saber_keygen_job *job, size_t count);
void saber_wide_encaps(saber_call *call, saber_encaps_job *job, size_t count);
saber_status saber_wide_decaps(saber_call *call, saber_decaps_job *job, size_t count);

/* One job, whose tables are those of saber_expand_key, with a key behind them. */
void saber_wide_encaps_prepared(saber_call *call, const saber_encaps_job *job);

saber_status saber_wide_expand_key(saber_call *call, const saber_expand_job *job);

size_t saber_wide_work_bytes(const saber_params *params, bool batch);
size_t saber_wide_tables_bytes(const saber_params *params, bool secret);

void saber_wide_clean_up(const saber_call *call, size_t work_bytes);

#endif
