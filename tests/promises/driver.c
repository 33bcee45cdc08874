/* The coprocessor's driver and register map, as release 0.1.0 declared them. */
#include "saber_hw.h"

#include "released.h"

#define IS(name, value) _Static_assert(SABER_HW_##name == (value), #name)
#define HOLDS(window, bytes) _Static_assert(SABER_HW_##window##_BYTES >= (bytes), #window)

/* clang-format off */
IS(OK, 0); IS(NULL_ARGUMENT, 1); IS(INPUT_LENGTH, 2); IS(OUTPUT_SIZE, 3); IS(KEY_RANGE, 5);
IS(UNKNOWN_LEVEL, 16); IS(NO_DEVICE, 17); IS(TIMEOUT, 18); IS(LOCKED, 19); IS(KEY_IN_USE, 20);
IS(NO_KEY, 21); IS(BAD_PROGRAM, 22); IS(FAULT, 23); IS(ID, 0x0000); IS(ID_MAGIC_MASK, 0xffffffff);
IS(ID_MAGIC_SHIFT, 0); IS(COMMAND, 0x0004); IS(COMMAND_OPERATION_MASK, 0xf);
IS(COMMAND_OPERATION_SHIFT, 0); IS(COMMAND_LEVEL_MASK, 0xf0); IS(COMMAND_LEVEL_SHIFT, 4);
IS(STATUS, 0x0008); IS(STATUS_BUSY_MASK, 0x1); IS(STATUS_BUSY_SHIFT, 0); IS(STATUS_DONE_MASK, 0x2);
IS(STATUS_DONE_SHIFT, 1); IS(STATUS_ERROR_MASK, 0xf0); IS(STATUS_ERROR_SHIFT, 4);
IS(STATUS_KEY_LEVEL_MASK, 0xf00); IS(STATUS_KEY_LEVEL_SHIFT, 8); IS(CONTROL, 0x000c);
IS(CONTROL_IRQ_ENABLE_MASK, 0x1); IS(CONTROL_IRQ_ENABLE_SHIFT, 0); IS(CONTROL_LOCK_MASK, 0x2);
IS(CONTROL_LOCK_SHIFT, 1); IS(CYCLES, 0x0010); IS(CYCLES_COUNT_MASK, 0xffffff);
IS(CYCLES_COUNT_SHIFT, 0); IS(PROGRAM, 0x1000); IS(PEER_KEY, 0x2000); IS(CIPHERTEXT, 0x2800);
IS(SHARED_SECRET, 0x2e00); IS(KEY_PUBLIC, 0x3000); IS(KEY_HASH, 0x3600); IS(KEY_S, 0x3800);
IS(KEY_Z, 0x3e80); IS(COINS, 0x3ea0); IS(ID_MAGIC, 0x53414252); IS(OPERATION_KEYGEN, 1);
IS(OPERATION_ENCAPS, 2); IS(OPERATION_DECAPS, 3); IS(OPERATION_RUN, 4); IS(OPERATION_WIPE, 5);
IS(LEVEL_LIGHTSABER, 1); IS(LEVEL_SABER, 3); IS(LEVEL_FIRESABER, 5); IS(ERROR_NONE, 0);
IS(ERROR_COMMAND, 1); IS(ERROR_LEVEL, 2); IS(ERROR_ADDRESS, 3); IS(ERROR_DENIED, 4);
IS(ERROR_BUSY, 5); IS(ERROR_KEY, 6); IS(ERROR_PROGRAM, 7); IS(ERROR_ABORTED, 8);

HOLDS(PROGRAM, 512); HOLDS(PEER_KEY, 1312); HOLDS(CIPHERTEXT, 1472); HOLDS(SHARED_SECRET, 32);
HOLDS(KEY_PUBLIC, 1312); HOLDS(KEY_HASH, 32); HOLDS(KEY_S, 1664); HOLDS(KEY_Z, 32);
HOLDS(COINS, 96);
/* clang-format on */
_Static_assert(SABER_HW_DEFAULT_POLLS >= 1000000, "polls");

typedef uint32_t (*reader)(void *, uint32_t);
typedef void (*writer)(void *, uint32_t, uint32_t);
typedef struct {
    uint32_t level;
    reader read;
    writer write;
    void *bus;
    uint32_t max_polls;
} released_ctx;
SAME_FIELD(saber_hw_ctx, level);
SAME_FIELD(saber_hw_ctx, read);
SAME_FIELD(saber_hw_ctx, write);
SAME_FIELD(saber_hw_ctx, bus);
SAME_FIELD(saber_hw_ctx, max_polls);

#define CALL(name, ...) FUNCTION(saber_hw_status, saber_hw_##name, __VA_ARGS__)
typedef const saber_hw_ctx *ctx;
CALL(keygen, ctx, out, size_t, out, size_t, in);
CALL(encaps, ctx, out, size_t, out, in, size_t, in);
CALL(decaps, ctx, out, in, size_t, in, size_t);
CALL(hold_new_key, ctx, out, size_t, in);
CALL(hold_key, ctx, in, size_t);
CALL(decaps_held, ctx, out, in, size_t);
CALL(lock, ctx);
CALL(wipe, ctx);
CALL(load_program, ctx, const uint32_t *, size_t);
CALL(run, ctx);
FUNCTION(uint32_t, saber_hw_cycles, ctx);
FUNCTION(uint32_t, saber_hw_mmio_read, void *, uint32_t);
FUNCTION(void, saber_hw_mmio_write, void *, uint32_t, uint32_t);
FUNCTION(size_t, saber_hw_pk_bytes, uint32_t);
FUNCTION(size_t, saber_hw_sk_bytes, uint32_t);
FUNCTION(size_t, saber_hw_ct_bytes, uint32_t);
FUNCTION(const char *, saber_hw_status_text, saber_hw_status);
