#include "masked/call.h"

#include "bytes.h"

SABER_NOINLINE void saber_forget_share(saber_masked_call *call) {
    saber_watermark *const mark = saber_mark_of(call);

    saber_scrub();
    saber_mark_stack(mark, SABER_SCRUB_FRAME);
    saber_join_marks(call);
    saber_wipe_stack(mark);
    saber_reset_mark(mark);
}

bool saber_draw(const saber_masked_call *call, void *out, size_t size) {
    const int failed = call->random->fill(call->random->user, out, size);

    saber_scrub();
    return !failed;
}

SABER_NOINLINE void saber_copy_share(saber_masked_call *call, void *out, const void *in,
                                     size_t size) {
    saber_mark_stack(saber_mark_of(call), 0);
    saber_copy_inline(out, in, size);
}

SABER_NOINLINE void saber_xor_share(saber_masked_call *call, void *out, const saber_word *in,
                                    size_t size) {
    uint8_t *to = out, *const end = to + size;

    saber_mark_stack(saber_mark_of(call), 0);
    for (; to != end && saber_is_word_aligned(out); to += sizeof *in) {
        *(saber_word *)(void *)to ^= *in++;
    }
    for (const uint8_t *from = (const uint8_t *)in; to != end;) {
        *to++ ^= *from++;
    }
}
