/* What the device protocol does not ask of the driver and the DMA master. Prints a line for each
 * step: its name, and a status or a count. */
#include "board.h"
#include "line.h"
#include "saber_hw.h"

#define RAM_BYTES 0x20000 /* to the processor the RAM repeats; to the master it does not */

enum { PK = 672, SK = 1568, CT = 736 };

static saber_hw_ctx ctx = {SABER_HW_LEVEL_LIGHTSABER, saber_hw_mmio_read, saber_hw_mmio_write,
                           (void *)0xC0000000, 0};
static _Alignas(4) uint8_t pk[PK + 1], sk[SK + 1], ct[CT], coins[96], sent[32], received[32];
static bool sharing = true;

bool saber_hw_dma_share(void *bus, const void *bytes, size_t size, uint32_t *address) {
    (void)bus;
    (void)size;
    *address = (uintptr_t)bytes;
    return sharing;
}

void saber_hw_dma_reclaim(void *bus, void *bytes, size_t size) {
    (void)bus;
    (void)bytes;
    (void)size;
    (void)board_cycles(); /* empties the cache */
}

static void report(const char *name, uint32_t value) {
    line_write(board_write, name);
    board_write(' ');
    line_write_number(board_write, value);
    board_write('\n');
}

static uint32_t differences(const uint8_t *a, const uint8_t *b, size_t size) {
    uint32_t count = 0;
    while (size--) {
        count += a[size] != (b ? b[size] : 0);
    }
    return count;
}

static saber_hw_status decaps(const uint8_t *key) {
    return saber_hw_decaps(&ctx, received, ct, CT, key, SK);
}

/* Zero if all goes well. New coins leave nothing of an earlier exchange to pass for this one. */
static uint32_t exchange(uint8_t *public, uint8_t *secret) {
    coins[0]++;
    coins[32]++;
    return saber_hw_keygen(&ctx, public, PK, secret, SK, coins) ||
           saber_hw_encaps(&ctx, ct, CT, sent, public, PK, coins) || decaps(secret) ||
           differences(sent, received, 32) || !differences(sent, NULL, 32);
}

static uint32_t cycles_of_decaps(void) {
    const uint32_t began = board_cycles();
    return decaps(sk) ? 0 : board_cycles() - began;
}

int main(void) {
    report("unaligned_pk", exchange(pk + 1, sk));
    report("unaligned_sk", exchange(pk, sk + 1));
    sharing = false;
    report("unshared", exchange(pk, sk));
    sharing = true;
    report("bad_input", decaps(sk + RAM_BYTES));
    report("bad_output", saber_hw_encaps(&ctx, ct + RAM_BYTES, CT, sent, pk, PK, coins));
    report("left_by_bad_output", differences(ct, NULL, CT) + differences(sent, NULL, 32));
    ctx.max_polls = 250; /* more than a wipe takes */
    report("time_out", saber_hw_keygen(&ctx, pk, PK, sk, SK, coins));
    ctx.max_polls = 0;
    report("left_by_time_out", differences(pk, NULL, PK) + differences(sk, NULL, SK));
    report("aligned", exchange(pk, sk));

    (void)saber_hw_wipe(&ctx);
    const uint32_t rested = cycles_of_decaps();
    report("wait_for_the_wipe", cycles_of_decaps() - rested);

    sk[0] ^= 0x40;
    report("bad_key", decaps(sk));
    sk[0] ^= 0x40;
    report("held", saber_hw_lock(&ctx) || saber_hw_hold_new_key(&ctx, pk, PK, coins) ||
                       saber_hw_decaps_held(&ctx, received, ct, CT) ||
                       differences(sent, received, 32));
    report("end", 0);
    for (;;) {
    }
}
