/* For a Keccak that holds each lane as a word of its even bits, then a word of its odd bits. */
#ifndef SABER_INTERLEAVED_H
#define SABER_INTERLEAVED_H

#include "stack.h"

/* As in saber_keccak, but the count may be 0, on which masked/sponge.c relies. */
void saber_interleaved_absorb(saber_lane *lanes, const uint8_t *in, size_t count,
                              saber_watermark *mark);
void saber_interleaved_extract(uint8_t *out, const saber_lane *lanes, size_t count,
                               saber_watermark *mark);

#endif
