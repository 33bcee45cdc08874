/* The three operations, one exchange at a time, on arguments that have been checked. */
#ifndef SABER_KEM_H
#define SABER_KEM_H

#include "kem/call.h"

void saber_kem_keygen(saber_call *call, const saber_keygen_job *job);
void saber_kem_encaps(saber_call *call, const saber_encaps_job *job);

/* Gives SABER_ERROR_KEY_RANGE, without a branch, if s is out of range. Then ss is zero. */
saber_status saber_kem_decaps(saber_call *call, const saber_decaps_job *job);

#endif
