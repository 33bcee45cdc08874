#include "coins.h"

#include "board.h"
#include "line.h"

#define SEED_TAG "one-time seed"

/* Written from outside, by an emulator or a debugger. In RAM, since a seed in flash would come
 * back at every reset. The tag tells it from what RAM holds at power-on. */
__attribute__((section(".noinit"))) struct {
    char tag[16];
    uint8_t bytes[SABER_ENCAPS_COINS_BYTES];
} coins_seed;

bool coins_draw(uint8_t coins[SABER_ENCAPS_COINS_BYTES]) {
    bool drawn = board_random(coins, SABER_ENCAPS_COINS_BYTES);

    if (!drawn && line_word_is(coins_seed.tag, SEED_TAG)) {
        for (size_t i = 0; i < SABER_ENCAPS_COINS_BYTES; i++) {
            coins[i] = coins_seed.bytes[i];
        }
        drawn = true;
    }
    saber_wipe(&coins_seed, sizeof coins_seed);
    return drawn;
}
