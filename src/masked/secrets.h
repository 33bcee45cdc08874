/* Makes polynomial j of a secret vector, as two prepared shares in `secrets`. */
#ifndef SABER_MASKED_SECRETS_H
#define SABER_MASKED_SECRETS_H

#include "masked/call.h"

bool saber_masked_load_secret(saber_masked_call *call, unsigned j, const uint8_t *key);

/* From the masked XOF. */
bool saber_masked_sample_secret(saber_masked_call *call, unsigned j);

#endif
