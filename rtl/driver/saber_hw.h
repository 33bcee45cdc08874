/* The driver of the Saber coprocessor. Freestanding C11; it needs nothing of the library.
 *
 *     saber_hw_ctx ctx = {SABER_HW_LEVEL_SABER, saber_hw_mmio_read, saber_hw_mmio_write, base, 0};
 *     saber_hw_keygen(&ctx, pk, sizeof pk, sk, sizeof sk, coins96);
 *     saber_hw_encaps(&ctx, ct, sizeof ct, ss, pk, pk_len, coins32);
 *     saber_hw_decaps(&ctx, ss, ct, ct_len, sk, sk_len);
 *
 * Rules for every call:
 *  - It returns SABER_HW_OK, which is 0, or an error. After an error its outputs are all zero.
 *  - Byte buffers need no alignment, but move faster if aligned to 4 bytes.
 *  - A core serves one call at a time.
 *  - Unless the core holds a key, a call starts a wipe before it returns. Nothing can stop a wipe,
 *    so only a call that follows at once waits for what is left of it.
 *  - A time-out aborts what the core is doing and wipes it, a held key included.
 */
#ifndef SABER_HW_H
#define SABER_HW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "saber_hw_map.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Enough for the slowest configuration on the fastest bus. */
#define SABER_HW_DEFAULT_POLLS 1000000u

/* Those below 16 have the numbers of their twins in saber/saber.h. */
typedef enum {
    SABER_HW_OK = 0,
    SABER_HW_NULL_ARGUMENT = 1, /* an argument, or a function of the context, is null */
    SABER_HW_INPUT_LENGTH = 2,  /* a key or ciphertext has not the level's exact length */
    SABER_HW_OUTPUT_SIZE = 3,   /* an output buffer is too small */
    SABER_HW_KEY_RANGE = 5,     /* a coefficient of the secret key is out of range */
    SABER_HW_UNKNOWN_LEVEL = 16,
    SABER_HW_NO_DEVICE = 17,   /* the ID register does not answer as it should */
    SABER_HW_TIMEOUT = 18,     /* the core stayed busy */
    SABER_HW_LOCKED = 19,      /* the lock forbids this */
    SABER_HW_KEY_IN_USE = 20,  /* this would destroy the key that the core holds: wipe it first */
    SABER_HW_NO_KEY = 21,      /* the core holds no key of this level */
    SABER_HW_BAD_PROGRAM = 22, /* a program is too long, or has an unknown instruction */
    SABER_HW_FAULT = 23,       /* the core refused an access or was wiped: has it another master? */
    SABER_HW_BUS_ERROR = 24    /* the DMA master could not reach a buffer */
} saber_hw_status;

typedef struct {
    uint32_t level; /* SABER_HW_LEVEL_LIGHTSABER, _SABER or _FIRESABER */

    /* One 32-bit access, at an offset in bytes from the core's base. */
    uint32_t (*read)(void *bus, uint32_t offset);
    void (*write)(void *bus, uint32_t offset, uint32_t value);
    void *bus; /* handed to both */

    uint32_t max_polls; /* reads of STATUS before a time-out; 0 for SABER_HW_DEFAULT_POLLS */
} saber_hw_ctx;

/* For a core that is mapped into memory, with `bus` as its base address. Given these two, the
 * driver moves aligned buffers without a call for each word, which is about twice as fast.
 * Compiled with SABER_HW_MAPPED defined, it takes them as given, and inlines every access. */
uint32_t saber_hw_mmio_read(void *bus, uint32_t offset);
void saber_hw_mmio_write(void *bus, uint32_t offset, uint32_t value);

/* Compiled with SABER_HW_DMA defined, the driver leaves aligned buffers to the core's DMA master,
 * if it has one. You then write these two functions, which get the context's `bus`.
 *  - share comes before the master touches some bytes. It gives their address as the master sees
 *    it, and cleans the data cache there. With false, the driver moves them itself.
 *  - reclaim comes for each output, whoever wrote it, once the master has stopped. It cleans and
 *    invalidates the cache there.
 * If the system's bus leaves a write of the master unanswered through a time-out, that write may
 * still land after the call. */
bool saber_hw_dma_share(void *bus, const void *bytes, size_t size, uint32_t *address);
void saber_hw_dma_reclaim(void *bus, void *bytes, size_t size);

/* As saber_keygen, saber_encaps and saber_decaps. */
saber_hw_status saber_hw_keygen(const saber_hw_ctx *ctx, uint8_t *pk, size_t pk_size, uint8_t *sk,
                                size_t sk_size, const uint8_t coins[96]);
saber_hw_status saber_hw_encaps(const saber_hw_ctx *ctx, uint8_t *ct, size_t ct_size,
                                uint8_t ss[32], const uint8_t *pk, size_t pk_len,
                                const uint8_t coins[32]);
saber_hw_status saber_hw_decaps(const saber_hw_ctx *ctx, uint8_t ss[32], const uint8_t *ct,
                                size_t ct_len, const uint8_t *sk, size_t sk_len);

/* A key that stays in the core until a wipe. While it does, so does the latest shared secret. */
saber_hw_status saber_hw_hold_new_key(const saber_hw_ctx *ctx, uint8_t *pk, size_t pk_size,
                                      const uint8_t coins[96]);
saber_hw_status saber_hw_hold_key(const saber_hw_ctx *ctx, const uint8_t *sk, size_t sk_len);
saber_hw_status saber_hw_decaps_held(const saber_hw_ctx *ctx, uint8_t ss[32], const uint8_t *ct,
                                     size_t ct_len);

/* Until reset, no secret key leaves the core and no program enters it. */
saber_hw_status saber_hw_lock(const saber_hw_ctx *ctx);

/* Aborts what is running, erases all data, and waits for the end of that. */
saber_hw_status saber_hw_wipe(const saber_hw_ctx *ctx);

/* A program of your own, from the assembler. Reach its operands through the windows, and wipe the
 * core when you are done: a program counts as a held key. */
saber_hw_status saber_hw_load_program(const saber_hw_ctx *ctx, const uint32_t *words, size_t count);
saber_hw_status saber_hw_run(const saber_hw_ctx *ctx);

/* The cycles of the latest operation, without bus transfers; 0 for a bad context. */
uint32_t saber_hw_cycles(const saber_hw_ctx *ctx);

/* The register VERSION; 0 for a bad context. A core of version 0.1 has none, and is not asked for
 * it: it gives that version with configuration 0. */
uint32_t saber_hw_version(const saber_hw_ctx *ctx);

/* 0 for an unknown level. */
size_t saber_hw_pk_bytes(uint32_t level);
size_t saber_hw_sk_bytes(uint32_t level);
size_t saber_hw_ct_bytes(uint32_t level);

/* A short phrase in lower case. */
const char *saber_hw_status_text(saber_hw_status status);

#ifdef __cplusplus
}
#endif

#endif
