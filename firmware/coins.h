/* Coins for one encapsulation or for a seed, which never repeat. */
#ifndef COINS_H
#define COINS_H

#include <saber/saber.h>
#include <stdbool.h>

/* From the board's generator, or else from a seed that was loaded into RAM before this run and
 * serves once. False if there is neither: the caller must then stop. */
bool coins_draw(uint8_t coins[SABER_ENCAPS_COINS_BYTES]);

#endif
