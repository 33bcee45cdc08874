/* The test port, served by the coprocessor. Its counts cover the driver's whole call. */
#include "board.h"
#include "saber_hw_port.h"

#define COPROCESSOR 0xC0000000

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

int main(void) {
    static saber_hw_ctx ctx = {
        .read = saber_hw_mmio_read, .write = saber_hw_mmio_write, .bus = (void *)COPROCESSOR};
    static port_device device = {.name = board_name, .read = board_read, .write = board_write};

    saber_hw_attach(&device, &ctx);
    saber_hw_count_calls(board_cycles);
    for (;;) {
        port_serve(&device);
    }
}
