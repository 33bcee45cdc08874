/* Decryption and re-encryption, on shares. */
#ifndef SABER_MASKED_PKE_H
#define SABER_MASKED_PKE_H

#include "masked/call.h"

/* Sets m. */
bool saber_masked_decrypt(saber_masked_call *call, const uint8_t *ct, const uint8_t *key);

/* Sets `differs`, from m and the seed r in `sampling`. */
bool saber_masked_encrypt_and_compare(saber_masked_call *call, const uint8_t *ct,
                                      const uint8_t *pk);

#endif
