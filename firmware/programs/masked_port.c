/* The test port with masked decapsulation, for the round-3 sets up to PORT_MASKED_SET. */
#include <saber/masked.h>
#include <saber/sha3.h>

#include "board.h"
#include "coins.h"
#include "context.h"
#include "port_calls.h"

enum { KEY_BYTES = EXPAND(SABER_MASKED_KEY_BYTES, PORT_MASKED_SET) };

static union {
    saber_work plain[WORK_LEN(PORT_MASKED_SET)];
    saber_work masked[EXPAND(SABER_MASKED_WORK_LEN, PORT_MASKED_SET)];
    uint8_t key[KEY_BYTES];
} work;

/* Masks are SHAKE128 of a seed and a count. A generator's own bytes would come at uneven times,
 * which blurs a scope's traces, and on the micro:bit only after seconds. That hashing is not
 * masked, so each seed serves once, and a scope cannot average it. */
static struct {
    uint8_t seed[SABER_ENCAPS_COINS_BYTES];
    uint64_t count; /* 0 until there is a seed */
} masks;

static int fill(void *user, uint8_t *bytes, size_t size) {
    saber_sha3_state hash;

    (void)user;
    for (;; bytes = masks.seed, size = sizeof masks.seed) {
        masks.count++;
        saber_sha3_start(&hash, THE_PROFILE, SABER_SHAKE128);
        saber_sha3_absorb(&hash, &masks, sizeof masks);
        const saber_status status = saber_sha3_finish(&hash, bytes, size);
        if (status || bytes == masks.seed) {
            return (int)status;
        }
    }
}

static const saber_random generator = {.fill = fill};

static saber_ctx context(const saber_set *set) {
    return (saber_ctx){set, THE_PROFILE, work.plain, sizeof work};
}

/* The masked sets come first, by size. */
static const saber_set *set_by_index(size_t index) {
    const saber_set *const set = saber_set_by_index(index);
    const size_t key_bytes = saber_masked_key_bytes(set);

    return key_bytes && key_bytes <= KEY_BYTES ? set : NULL;
}

/* So the bare key is gone before the trigger rises, and the masked one needs no RAM of its own. */
static saber_status mask_in_place(const saber_ctx *ctx, uint8_t *key) {
    const saber_ctx without_work = {ctx->set, ctx->profile, ctx->work, 0};
    const size_t sk_len = saber_sk_bytes(ctx->set), key_len = saber_masked_key_bytes(ctx->set);
    const saber_status status =
        saber_mask_key(&without_work, &generator, work.key, key_len, key, sk_len);

    for (size_t i = 0; i < sk_len; i++) {
        key[i] = i < key_len ? work.key[i] : 0;
    }
    saber_wipe(work.key, key_len);
    return status;
}

static port_result decaps(const saber_set *set, uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const saber_ctx ctx = context(set);
    const size_t ct_len = saber_ct_bytes(set), key_len = saber_masked_key_bytes(set);
    uint8_t *const key = (uint8_t *)sk; /* in the port's own buffer, which is wiped next */
    uint8_t shares[SABER_SS_SHARES_BYTES];

    if (!masks.count && !coins_draw(masks.seed)) {
        return (port_result){"no source of randomness", 0};
    }
    const saber_status status = mask_in_place(&ctx, key);
    if (status) {
        return finish(0, status);
    }
    board_trigger(true);
    const uint32_t began = board_cycles();
    const port_result result =
        finish(began, saber_masked_decaps(&ctx, &generator, shares, ct, ct_len, key, key_len));
    board_trigger(false);
    saber_join_shares(ss, shares);
    saber_wipe(shares, sizeof shares);
    return result;
}

int main(void) {
    static const port_device device = {
        board_name, board_read, board_write, set_by_index, keygen, encaps, decaps,
    };

    board_trigger(false);
    for (;;) {
        port_serve(&device);
    }
}
