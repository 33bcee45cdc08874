/* Linked with --wrap, so that the fuzzer and the soak meet the fault that $FAULT names. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <saber/bulk.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
__typeof__(saber_decaps_batch) __real_saber_decaps_batch;
__typeof__(saber_decaps_expanded) __real_saber_decaps_expanded;

static bool planted(const char *fault) {
    const char *chosen = getenv("FAULT");
    return chosen && !strcmp(chosen, fault);
}

saber_status __wrap_saber_decaps_batch(const saber_ctx *ctx, size_t count, uint8_t *ss,
                                       size_t ss_size, const uint8_t *ct, size_t ct_len,
                                       const uint8_t *sk, size_t sk_len) {
    const saber_status status =
        __real_saber_decaps_batch(ctx, count, ss, ss_size, ct, ct_len, sk, sk_len);

    if (planted("wrong-bit") && !status && count > 4) {
        ss[count * SABER_SS_BYTES - 1] ^= 1;
    }
    if (planted("not-zeroed") && status && ss && ss_size) {
        ss[ss_size - 1] = 1;
    }
    if (planted("overrun") && !status && count) {
        (void)((const volatile uint8_t *)ct)[ct_len];
    }
    return status;
}

saber_status __wrap_saber_decaps_expanded(const saber_ctx *ctx, uint8_t *ss, const uint8_t *ct,
                                          size_t ct_len, const saber_expanded_sk *key,
                                          size_t key_size) {
    if (planted("race")) {
        volatile uint64_t *last = (uint64_t *)key + key_size / sizeof *key - 1;
        *last = *last;
    }
    return __real_saber_decaps_expanded(ctx, ss, ct, ct_len, key, key_size);
}
/* NOLINTEND(bugprone-reserved-identifier) */
