/* The calls of saber/sha3.h. Unlike the scheme's sponge, this one takes any number of bytes. */
#include "saber/sha3.h"

#include "bytes.h"
#include "sym/sponge.h"

typedef struct SABER_MAY_ALIAS {
    saber_lane lanes[SABER_STATE_LANES];
    const saber_keccak *keccak;           /* null unless started */
    uint8_t rate, position, digest_bytes; /* in bytes; SHAKE has no digest of fixed length */
} byte_sponge;

_Static_assert(sizeof(byte_sponge) <= sizeof(saber_sha3_state), "the public size is fixed");

saber_status saber_sha3_start(saber_sha3_state *state, const saber_profile *profile,
                              saber_sha3_kind kind) {
    const unsigned strength = kind == SABER_SHAKE128 ? 16 : kind == SABER_SHA3_512 ? 64 : 32;
    byte_sponge *const sponge = (void *)state;

    saber_wipe(state, sizeof *state);
    if (!state || !profile) {
        return SABER_ERROR_NULL;
    }
    if (kind < SABER_SHA3_256 || kind > SABER_SHAKE256) {
        return SABER_ERROR_UNSUPPORTED;
    }
    sponge->keccak = profile->keccak;
    sponge->rate = (uint8_t)(SABER_STATE_BYTES - 2 * strength);
    sponge->digest_bytes = (uint8_t)(kind < SABER_SHAKE128 ? strength : 0);
    return SABER_OK;
}

/* A kernel absorbs whole lanes, and a lane's other bytes are unchanged by zeros. */
SABER_INLINE void absorb_byte(byte_sponge *sponge, size_t at, uint8_t byte, saber_watermark *mark) {
    _Alignas(4) uint8_t lane[SABER_LANE_BYTES];

    saber_store32_aligned(lane, 0);
    saber_store32_aligned(lane + 4, 0);
    lane[at % SABER_LANE_BYTES] = byte;
    sponge->keccak->absorb(sponge->lanes + at / SABER_LANE_BYTES, lane, 1, mark);
}

/* These two are not inlined, so that their frames lie in the stack that is wiped afterwards. */

SABER_NOINLINE static void absorb_bytes(byte_sponge *sponge, const uint8_t *in, size_t size,
                                        saber_watermark *mark) {
    saber_mark_stack(mark, 0);
    while (size) {
        const size_t at = sponge->position, room = sponge->rate - at;
        const size_t lanes =
            at % SABER_LANE_BYTES ? 0 : (size < room ? size : room) / SABER_LANE_BYTES;
        const size_t taken = lanes ? lanes * SABER_LANE_BYTES : 1;

        if (lanes) {
            sponge->keccak->absorb(sponge->lanes + at / SABER_LANE_BYTES, in, lanes, mark);
        } else {
            absorb_byte(sponge, at, *in, mark);
        }
        in += taken;
        size -= taken;
        sponge->position = taken == room ? 0 : (uint8_t)(at + taken);
        if (taken == room) {
            sponge->keccak->permute(sponge->lanes, mark);
        }
    }
}

SABER_NOINLINE static void pad_and_squeeze(byte_sponge *sponge, uint8_t *out, size_t size,
                                           saber_watermark *mark) {
    uint8_t lane[SABER_LANE_BYTES];

    saber_mark_stack(mark, 0);
    absorb_byte(sponge, sponge->position,
                sponge->digest_bytes ? SABER_SHA3_SUFFIX : SABER_SHAKE_SUFFIX, mark);
    absorb_byte(sponge, sponge->rate - 1U, 0x80, mark);
    for (size_t at = sponge->rate; size; size--, at++) {
        if (at == sponge->rate) {
            sponge->keccak->permute(sponge->lanes, mark);
            at = 0;
        }
        if (at % SABER_LANE_BYTES == 0) {
            sponge->keccak->extract(lane, sponge->lanes + at / SABER_LANE_BYTES, 1, mark);
        }
        *out++ = lane[at % SABER_LANE_BYTES];
    }
}

saber_status saber_sha3_absorb(saber_sha3_state *state, const void *in, size_t in_len) {
    byte_sponge *const sponge = (void *)state;
    saber_watermark mark;

    if (!state || !sponge->keccak || (!in && in_len)) {
        saber_wipe(state, sizeof *state);
        return SABER_ERROR_NULL;
    }
    saber_reset_mark(&mark);
    absorb_bytes(sponge, in, in_len, &mark);
    saber_wipe_stack(&mark);
    return SABER_OK;
}

saber_status saber_sha3_finish(saber_sha3_state *state, uint8_t *out, size_t out_len) {
    byte_sponge *const sponge = (void *)state;
    saber_status status = state && sponge->keccak && out ? SABER_OK : SABER_ERROR_NULL;
    saber_watermark mark;

    if (!status && sponge->digest_bytes && out_len != sponge->digest_bytes) {
        status = SABER_ERROR_OUTPUT_SIZE;
    }
    saber_reset_mark(&mark);
    if (status) {
        saber_wipe(out, out_len);
    } else {
        pad_and_squeeze(sponge, out, out_len, &mark);
    }
    saber_wipe(state, sizeof *state);
    saber_wipe_stack(&mark);
    return status;
}
