/* The library behind the test port, for every set. */
#include "board.h"
#include "context.h"
#include "port_calls.h"

static saber_work work[WORK_LEN(any)];

static saber_ctx context(const saber_set *set) {
    return (saber_ctx){set, THE_PROFILE, work, sizeof work};
}

static port_result decaps(const saber_set *set, uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const saber_ctx ctx = context(set);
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
