/* As kem/pke.h, but the XOF's output for sigma or r is already in the way's stream. */
#ifndef SABER_WIDE_PKE_H
#define SABER_WIDE_PKE_H

#include "kem/sink.h"
#include "wide/group.h"

void saber_wide_pke_keygen(saber_group *group, size_t way, saber_sink *b, saber_sink *s);

/* `tables` is null, or what saber_wide_expand_key wrote for this key, or else the group's
 * packed_matrix. */
void saber_wide_encrypt(saber_group *group, size_t way, saber_sink *ct, const uint8_t *pk,
                        const uint8_t *tables, const uint8_t m[SABER_SEED_BYTES]);
uint32_t saber_wide_decrypt(saber_group *group, uint8_t m[SABER_SEED_BYTES], const uint8_t *ct,
                            const uint8_t *s, const uint8_t *tables);

#endif
