#ifndef SABER_MASKED_KEM_H
#define SABER_MASKED_KEM_H

#include "masked/call.h"

bool saber_masked_kem_decaps(saber_masked_call *call, uint8_t *ss_shares, const uint8_t *ct,
                             uint8_t *key);

#endif
