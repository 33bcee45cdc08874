/* Plane i holds bit i of each byte of two blocks, at position 8 * row + 4 * block + column. */
#include "sym/aes.h"

#include "bytes.h"
#include "stack.h"
#include "sym/generated/aes_sbox.h"

enum { AES_ROUNDS = 14, FIRST_COLUMN = 0x11111111 };

/* From eight columns to eight planes, or back. */
SABER_INLINE void slice(saber_word words[SABER_AES_PLANES]) {
    uint32_t mask = 0x0F0F0F0F;

    for (unsigned step = 4; step; step /= 2, mask ^= mask << step) {
        for (unsigned i = 0; i < SABER_AES_PLANES; i++) {
            if (!(i & step)) {
                const uint32_t swapped = (words[i] >> step ^ words[i + step]) & mask;
                words[i] ^= swapped << step;
                words[i + step] ^= swapped;
            }
        }
    }
}

/* Each row takes the place of the one above. */
SABER_INLINE uint32_t roll_up(uint32_t plane) {
    return plane >> 8 | plane << 24;
}

/* Not inlined, since it is long and is used twice. */
SABER_NOINLINE static void sub_bytes(saber_word planes[SABER_AES_PLANES], saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    saber_aes_s_box(planes);
}

/* Rows 2 and 3 move by two columns, and then rows 1 and 3 by one. */
SABER_INLINE uint32_t shift_rows(uint32_t plane) {
    const uint32_t swapped = (plane ^ plane >> 2) & 0x33330000;

    plane = saber_barrier(plane ^ swapped) ^ swapped << 2; /* not times 5 */
    return (plane & 0x00FF00FF) | (plane >> 1 & 0x77007700) | (plane << 3 & 0x88008800);
}

/* A byte a becomes 2 (a + b) + b + c + d, where b, c and d lie below it. */
SABER_INLINE void mix_columns(saber_word planes[SABER_AES_PLANES]) {
    const uint32_t top = planes[7] ^ roll_up(planes[7]);
    uint32_t carry = 0;

    for (unsigned i = 0; i < SABER_AES_PLANES; i++) {
        const uint32_t below = roll_up(planes[i]), pair = planes[i] ^ below;
        planes[i] = below ^ (pair >> 16 | pair << 16) ^ carry ^ (0x1B >> i & 1 ? top : 0);
        carry = pair;
    }
}

/* Writes the key of this round over that of the round before last. */
SABER_INLINE void next_round_key(saber_aes *aes, unsigned round, saber_watermark *mark) {
    saber_word *const key = aes->round_keys[round % 2];

    saber_copy(aes->temp, aes->round_keys[1 - round % 2], sizeof aes->temp);
    sub_bytes(aes->temp, mark);
    for (unsigned i = 0; i < SABER_AES_PLANES; i++) {
        uint32_t last_column = aes->temp[i] >> 3 & FIRST_COLUMN;
        if (round % 2 == 0) {
            last_column = roll_up(last_column) ^ (i + 1 == round / 2 ? 0x11 : 0); /* Rcon */
        }
        uint32_t plane = key[i] ^ last_column;
        plane ^= plane << 1 & 0xEEEEEEEE; /* each column adds all before it */
        key[i] = plane ^ (plane << 2 & 0xCCCCCCCC);
    }
}

void saber_aes_start(saber_aes *aes, saber_watermark *mark) {
    const uint8_t *const key = (uint8_t *)aes->blocks;

    saber_mark_stack(mark, 0);
    for (size_t half = 0; half < 2; half++) {
        for (size_t i = 0; i < SABER_AES_PLANES; i++) {
            aes->key[half][i] = saber_load32_aligned(key + 16 * half + 4 * (i % 4));
        }
        slice(aes->key[half]);
    }
    aes->counter = 0;
}

void saber_aes_next(saber_aes *aes, saber_watermark *mark) {
    saber_word *const planes = aes->blocks;

    saber_wipe_lanes(planes, sizeof aes->blocks);
    planes[3] = saber_swap32(aes->counter++); /* no stream here is 2^32 blocks long */
    planes[7] = saber_swap32(aes->counter++);
    slice(planes);
    saber_copy(aes->round_keys, aes->key, sizeof aes->key);
    for (unsigned round = 0; round <= AES_ROUNDS; round++) {
        if (round > 0) {
            sub_bytes(planes, mark);
            for (unsigned i = 0; i < SABER_AES_PLANES; i++) {
                planes[i] = shift_rows(planes[i]);
            }
        }
        if (round > 0 && round < AES_ROUNDS) {
            mix_columns(planes);
        }
        if (round > 1) {
            next_round_key(aes, round, mark);
        }
        for (unsigned i = 0; i < SABER_AES_PLANES; i++) {
            planes[i] ^= aes->round_keys[round % 2][i];
        }
    }
    slice(planes);
    for (unsigned i = 0; i < SABER_AES_PLANES; i++) {
        saber_store32_aligned((uint8_t *)&planes[i], planes[i]);
    }
}
