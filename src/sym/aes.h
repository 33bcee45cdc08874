/* The key stream of AES-256 in counter mode, two blocks at a time. It is bitsliced, so it reads no
 * table; and it derives the round keys as it goes, since all fifteen would not fit a hash's state.
 */
#ifndef SABER_AES_H
#define SABER_AES_H

#include "types.h"

enum { SABER_AES_PLANES = 8, SABER_AES_LANES = 4 };

typedef struct SABER_MAY_ALIAS {
    saber_word blocks[SABER_AES_PLANES]; /* as bytes: the key before a start, and then the output */
    saber_word key[2][SABER_AES_PLANES], round_keys[2][SABER_AES_PLANES], temp[SABER_AES_PLANES];
    saber_word counter;
} saber_aes;

void saber_aes_start(saber_aes *aes, saber_watermark *mark);
void saber_aes_next(saber_aes *aes, saber_watermark *mark);

#endif
