/* KIND=masked. Each call finds fresh random words at RANDOM_AT, and takes them in order. */
#include <saber/masked.h>

#include "image.h"

#define MASKED_WORK_LEN(profile, set) SABER_MASKED_WORK_LEN(set)
CONTEXT(MASKED_WORK_LEN);

enum { KEY_BYTES = EXPAND(SABER_MASKED_KEY_BYTES, SET), RANDOM_AT = 0x30100000 };

typedef uint32_t __attribute__((may_alias)) word;

static int take_words(void *user, uint8_t *bytes, size_t size) {
    const volatile word **const cursor = user, *next = *cursor;
    word *out = (void *)bytes, *const end = out + size / sizeof *out;

    for (; end - out >= 4; out += 4, next += 4) {
        const uint32_t a = next[0], b = next[1], c = next[2], d = next[3];
        out[0] = a, out[1] = b, out[2] = c, out[3] = d;
    }
    while (out != end) {
        *out++ = *next++;
    }
    *cursor = next;
    return 0;
}

int bench_share_key(uint8_t *masked_key, const uint8_t *sk) {
    const volatile word *next = (const word *)RANDOM_AT;
    const saber_random random = {take_words, (void *)&next};

    return (int)saber_mask_key(&ctx, &random, masked_key, KEY_BYTES, sk, SK_BYTES);
}

int bench_masked_decaps(uint8_t *ss_shares, const uint8_t *ct, uint8_t *masked_key) {
    const volatile word *next = (const word *)RANDOM_AT;
    const saber_random random = {take_words, (void *)&next};

    return (int)saber_masked_decaps(&ctx, &random, ss_shares, ct, CT_BYTES, masked_key, KEY_BYTES);
}
