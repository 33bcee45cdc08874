#include "saber_hw_port.h"

static saber_hw_ctx *core;
static uint32_t (*counter)(void);

static const saber_set *set_by_index(size_t index) {
    static const saber_set *const sets[] = {&saber_set_lightsaber, &saber_set_saber,
                                            &saber_set_firesaber};
    return index < 3 ? sets[index] : NULL;
}

static const saber_hw_ctx *at_level_of(const saber_set *set) {
    core->level = set == &saber_set_lightsaber ? SABER_HW_LEVEL_LIGHTSABER
                  : set == &saber_set_saber    ? SABER_HW_LEVEL_SABER
                                               : SABER_HW_LEVEL_FIRESABER;
    return core;
}

static uint32_t now(void) {
    return counter ? counter() : 0;
}

static port_result result(uint32_t began, saber_hw_status status) {
    const uint32_t cycles = counter ? counter() - began : saber_hw_cycles(core);
    return (port_result){status ? saber_hw_status_text(status) : NULL, cycles};
}

static port_result keygen(const saber_set *set, uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    const saber_hw_ctx *ctx = at_level_of(set);
    const size_t pk_size = saber_pk_bytes(set), sk_size = saber_sk_bytes(set);
    const uint32_t began = now();
    return result(began, saber_hw_keygen(ctx, pk, pk_size, sk, sk_size, coins));
}

static port_result encaps(const saber_set *set, uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                          const uint8_t *coins) {
    const saber_hw_ctx *ctx = at_level_of(set);
    const size_t ct_size = saber_ct_bytes(set), pk_len = saber_pk_bytes(set);
    const uint32_t began = now();
    return result(began, saber_hw_encaps(ctx, ct, ct_size, ss, pk, pk_len, coins));
}

static port_result decaps(const saber_set *set, uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const saber_hw_ctx *ctx = at_level_of(set);
    const size_t ct_len = saber_ct_bytes(set), sk_len = saber_sk_bytes(set);
    const uint32_t began = now();
    return result(began, saber_hw_decaps(ctx, ss, ct, ct_len, sk, sk_len));
}

void saber_hw_count_calls(uint32_t (*cycles)(void)) {
    counter = cycles;
}

void saber_hw_attach(port_device *device, saber_hw_ctx *ctx) {
    core = ctx;
    device->set_by_index = set_by_index;
    device->keygen = keygen;
    device->encaps = encaps;
    device->decaps = decaps;
}
