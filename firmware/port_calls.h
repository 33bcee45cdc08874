/* The timed calls that the plain test port and the masked one have in common. */
#ifndef PORT_CALLS_H
#define PORT_CALLS_H

#include "board.h"
#include "port.h"

static saber_ctx context(const saber_set *set); /* the program's */

static port_result finish(uint32_t began, saber_status status) {
    const uint32_t cycles = board_cycles() - began;
    return (port_result){status ? saber_status_text(status) : NULL, cycles};
}

static port_result keygen(const saber_set *set, uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    const saber_ctx ctx = context(set);
    const size_t pk_size = saber_pk_bytes(set);
    const size_t sk_size = saber_sk_bytes(set);
    const uint32_t began = board_cycles();
    return finish(began, saber_keygen(&ctx, pk, pk_size, sk, sk_size, coins));
}

static port_result encaps(const saber_set *set, uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                          const uint8_t *coins) {
    const saber_ctx ctx = context(set);
    const size_t ct_size = saber_ct_bytes(set);
    const size_t pk_len = saber_pk_bytes(set);
    const uint32_t began = board_cycles();
    return finish(began, saber_encaps(&ctx, ct, ct_size, ss, pk, pk_len, coins));
}

#endif
