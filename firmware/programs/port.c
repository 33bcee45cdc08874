/* The library behind the test port, for every set. */
#include "port.h"

#include "board.h"
#include "context.h"

static saber_work work[WORK_LEN(any)];

static port_result finish(uint32_t began, saber_status status) {
    const uint32_t cycles = board_cycles() - began;
    return (port_result){status ? saber_status_text(status) : NULL, cycles};
}

static port_result keygen(const saber_set *set, uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    const saber_ctx ctx = {set, THE_PROFILE, work, sizeof work};
    const size_t pk_size = saber_pk_bytes(set);
    const size_t sk_size = saber_sk_bytes(set);
    const uint32_t began = board_cycles();
    return finish(began, saber_keygen(&ctx, pk, pk_size, sk, sk_size, coins));
}

static port_result encaps(const saber_set *set, uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                          const uint8_t *coins) {
    const saber_ctx ctx = {set, THE_PROFILE, work, sizeof work};
    const size_t ct_size = saber_ct_bytes(set);
    const size_t pk_len = saber_pk_bytes(set);
    const uint32_t began = board_cycles();
    return finish(began, saber_encaps(&ctx, ct, ct_size, ss, pk, pk_len, coins));
}

static port_result decaps(const saber_set *set, uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const saber_ctx ctx = {set, THE_PROFILE, work, sizeof work};
    const size_t ct_len = saber_ct_bytes(set);
    const size_t sk_len = saber_sk_bytes(set);
    const uint32_t began = board_cycles();
    return finish(began, saber_decaps(&ctx, ss, ct, ct_len, sk, sk_len));
}

int main(void) {
    static const port_device device = {
        board_name, board_read, board_write, saber_set_by_index, keygen, encaps, decaps,
    };

    for (;;) {
        port_serve(&device);
    }
}
