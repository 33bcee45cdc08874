/* The test port, served by the coprocessor. Its counts cover the driver's whole call. */
#include "board.h"
#include "saber_hw_port.h"

#define COPROCESSOR 0xC0000000

static port_device untimed;

/* The data cache writes through, so the DMA master reads what the processor wrote. It can only be
 * emptied as a whole, and once is enough for all the outputs of a call. */
static bool cache_is_stale;

bool saber_hw_dma_share(void *bus, const void *bytes, size_t size, uint32_t *address) {
    (void)bus;
    (void)size;
    cache_is_stale = true;
    *address = (uintptr_t)bytes;
    return true;
}

void saber_hw_dma_reclaim(void *bus, void *bytes, size_t size) {
    (void)bus;
    (void)bytes;
    (void)size;
    if (cache_is_stale) {
        __asm__ volatile(".word 0x500f" ::: "memory"); /* VexRiscv's flush */
    }
    cache_is_stale = false;
}

static port_result since(uint32_t began, port_result result) {
    return (port_result){result.error, board_cycles() - began};
}

static port_result keygen(const saber_set *set, uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    const uint32_t began = board_cycles();
    return since(began, untimed.keygen(set, pk, sk, coins));
}

static port_result encaps(const saber_set *set, uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                          const uint8_t *coins) {
    const uint32_t began = board_cycles();
    return since(began, untimed.encaps(set, ct, ss, pk, coins));
}

static port_result decaps(const saber_set *set, uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const uint32_t began = board_cycles();
    return since(began, untimed.decaps(set, ss, ct, sk));
}

int main(void) {
    static saber_hw_ctx ctx = {
        .read = saber_hw_mmio_read, .write = saber_hw_mmio_write, .bus = (void *)COPROCESSOR};

    saber_hw_attach(&untimed, &ctx);
    const port_device device = {
        board_name, board_read, board_write, untimed.set_by_index, keygen, encaps, decaps,
    };
    for (;;) {
        port_serve(&device);
    }
}
