#include "sym/sha2.h"

#include "bytes.h"
#include "stack.h"
#include "sym/generated/sha2_constants.h"

/* Macros, so that each count is a constant at -O0 too: a 64-bit shift by a variable may call a
 * helper of the compiler's, which would be given a secret. */
#define ROTATED(x, n) ((x) >> (n) | (x) << (8 * sizeof(x) - (n)))
#define BIG_SIGMA(x, a, b, c) (ROTATED(x, a) ^ ROTATED(x, b) ^ ROTATED(x, c))
#define SMALL_SIGMA(x, a, b, c) (ROTATED(x, a) ^ ROTATED(x, b) ^ (x) >> (c))

/* The block turns into the message schedule in place. Variable k of a to h is v[(k - t) % 8]. */
#define COMPRESS(name, word, rounds, SUM0, SUM1, SIGMA0, SIGMA1)                                   \
    SABER_NOINLINE static void name(word chain[8], word w[16], saber_watermark *mark) {            \
        word v[8];                                                                                 \
        saber_mark_stack(mark, 0);                                                                 \
        saber_copy_inline(v, chain, sizeof v);                                                     \
        for (size_t t = 0; t < (rounds); t++) {                                                    \
            if (t >= 16) {                                                                         \
                w[t % 16] += SIGMA1(w[(t - 2) % 16]) + w[(t - 7) % 16] + SIGMA0(w[(t - 15) % 16]); \
            }                                                                                      \
            word sum = (word)(saber_sha2_constants[t] >> (64 - 8 * sizeof sum)) + w[t % 16];       \
            sum += V(7) + SUM1(V(4)) + (V(6) ^ (V(4) & (V(5) ^ V(6))));                            \
            V(3) += sum;                                                                           \
            V(7) = sum + SUM0(V(0)) + ((V(0) & V(1)) | (V(2) & (V(0) | V(1))));                    \
        }                                                                                          \
        for (size_t i = 0; i < 8; i++) {                                                           \
            chain[i] += v[i];                                                                      \
        }                                                                                          \
    }
#define V(k) v[((k)-t) % 8]

#define SUM0_256(x) BIG_SIGMA(x, 2, 13, 22)
#define SUM1_256(x) BIG_SIGMA(x, 6, 11, 25)
#define SIGMA0_256(x) SMALL_SIGMA(x, 7, 18, 3)
#define SIGMA1_256(x) SMALL_SIGMA(x, 17, 19, 10)
/* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it misreads the wide copy */
COMPRESS(compress256, saber_word, 64, SUM0_256, SUM1_256, SIGMA0_256, SIGMA1_256)

#define SUM0_512(x) BIG_SIGMA(x, 28, 34, 39)
#define SUM1_512(x) BIG_SIGMA(x, 14, 18, 41)
#define SIGMA0_512(x) SMALL_SIGMA(x, 1, 8, 7)
#define SIGMA1_512(x) SMALL_SIGMA(x, 19, 61, 6)
COMPRESS(compress512, saber_lane, 80, SUM0_512, SUM1_512, SIGMA0_512, SIGMA1_512)

/* Turns big-endian words into this core's own, or back. */
SABER_INLINE void convert_words(saber_lane *out, const saber_lane *in, size_t lanes, size_t rate) {
    for (size_t i = 0; i < lanes; i++) {
        const uint8_t *const bytes = (const uint8_t *)&in[i];
        const uint32_t first = saber_swap32(saber_load32_aligned(bytes));
        const uint32_t second = saber_swap32(saber_load32_aligned(bytes + 4));
        if (rate == SABER_SHA512_LANES) {
            out[i] = (uint64_t)first << 32 | second;
        } else {
            saber_word *const words = (void *)&out[i];
            words[0] = first;
            words[1] = second;
        }
    }
}

void saber_sha2_start(saber_sha2 *sha, size_t rate) {
    for (size_t i = 0; i < 8; i++) {
        if (rate == SABER_SHA512_LANES) {
            sha->chain[i] = saber_sha2_initial[i];
        } else {
            ((saber_word *)sha->chain)[i] = (uint32_t)(saber_sha2_initial[i] >> 32);
        }
    }
    sha->bits = 0;
}

void saber_sha2_absorb_block(saber_sha2 *sha, size_t rate, saber_watermark *mark) {
    saber_mark_stack(mark, 0); /* the calls below may replace this frame */
    sha->bits += (uint32_t)(64 * rate);
    convert_words(sha->block, sha->block, rate, rate);
    if (rate == SABER_SHA512_LANES) {
        compress512(sha->chain, sha->block, mark);
    } else {
        compress256((void *)sha->chain, (void *)sha->block, mark);
    }
}

void saber_sha2_finish(saber_sha2 *sha, size_t rate, size_t used, saber_watermark *mark) {
    uint8_t *const block = (uint8_t *)sha->block;
    const uint32_t bits = sha->bits + (uint32_t)(64 * used);

    saber_wipe_lanes(sha->block + used, (rate - used) * SABER_LANE_BYTES);
    block[used * SABER_LANE_BYTES] = 0x80;
    if (used >= rate - rate / 8) { /* the length takes an eighth of a block */
        saber_sha2_absorb_block(sha, rate, mark);
        saber_wipe_lanes(block, rate * SABER_LANE_BYTES);
    }
    saber_store32_aligned(block + rate * SABER_LANE_BYTES - 4, saber_swap32(bits));
    saber_sha2_absorb_block(sha, rate, mark);
    convert_words(sha->block, sha->chain, rate / 2, rate);
}
