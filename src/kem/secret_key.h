/* The vector s as a secret key stores it, in 13 or 4 bits a coefficient. */
#ifndef SABER_SECRET_KEY_H
#define SABER_SECRET_KEY_H

#include "kem/job.h"

/* Writes polynomial `index` into sk. */
void saber_store_secret(const saber_job *job, uint8_t *sk, unsigned index, const saber_nibbles *s);

/* Reads from the key job->secret. Once a coefficient is out of range it sets job->fault and
 * yields zeros, so that no multiplier leaves its bounds. */
saber_secret_reader saber_load_secret;

#endif
