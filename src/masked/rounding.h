/* Rounds a product that lies in the sums as two fractions (share_kernels.h), by adding their planes
 * under Boolean masks. Neither the product nor any part of a comparison is ever bared. */
#ifndef SABER_MASKED_ROUNDING_H
#define SABER_MASKED_ROUNDING_H

#include "kem/rounding.h"
#include "masked/call.h"

/* m = (v - 2^(10 - t) cm + h2) >> 9 */
bool saber_masked_recover_message(saber_masked_call *call, const uint8_t *cm);

/* A comparison begins; takes each polynomial of the ciphertext, with the product that should round
 * to it after 512 m is subtracted, if m is given; and ends with `differs` all ones or all zeros. */
bool saber_begin_comparison(saber_masked_call *call);
bool saber_compare_rounded(saber_masked_call *call, const uint8_t *packed, saber_rounding rounding,
                           const saber_shared_seed *m);
bool saber_end_comparison(saber_masked_call *call);

#endif
