#include "saber_hw_port.h"

static saber_hw_ctx *core;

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

static port_result result(saber_hw_status status) {
    return (port_result){status ? saber_hw_status_text(status) : NULL, saber_hw_cycles(core)};
}

static port_result keygen(const saber_set *set, uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return result(
        saber_hw_keygen(at_level_of(set), pk, saber_pk_bytes(set), sk, saber_sk_bytes(set), coins));
}

static port_result encaps(const saber_set *set, uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                          const uint8_t *coins) {
    return result(saber_hw_encaps(at_level_of(set), ct, saber_ct_bytes(set), ss, pk,
                                  saber_pk_bytes(set), coins));
}

static port_result decaps(const saber_set *set, uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return result(
        saber_hw_decaps(at_level_of(set), ss, ct, saber_ct_bytes(set), sk, saber_sk_bytes(set)));
}

void saber_hw_attach(port_device *device, saber_hw_ctx *ctx) {
    core = ctx;
    device->set_by_index = set_by_index;
    device->keygen = keygen;
    device->encaps = encaps;
    device->decaps = decaps;
}
