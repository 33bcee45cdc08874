#include "saber_hw.h"

#define SEED_BYTES ((size_t)32)
#define FIELD(word, name) (((word)&SABER_HW_##name##_MASK) >> SABER_HW_##name##_SHIFT)

/* Sizes */

static size_t rank(uint32_t level) {
    return level == SABER_HW_LEVEL_LIGHTSABER  ? 2
           : level == SABER_HW_LEVEL_SABER     ? 3
           : level == SABER_HW_LEVEL_FIRESABER ? 4
                                               : 0;
}

static size_t s_bytes(uint32_t level) {
    return 416 * rank(level);
}

size_t saber_hw_pk_bytes(uint32_t level) {
    return rank(level) ? 320 * rank(level) + SEED_BYTES : 0;
}

size_t saber_hw_sk_bytes(uint32_t level) {
    return rank(level) ? s_bytes(level) + saber_hw_pk_bytes(level) + 2 * SEED_BYTES : 0;
}

size_t saber_hw_ct_bytes(uint32_t level) {
    static const uint8_t cm_bytes[] = {0, 0, 32 * 3, 32 * 4, 32 * 6};
    return 320 * rank(level) + cm_bytes[rank(level)];
}

/* Transfers. On a small processor, joining four bytes takes longer than the bus does. */

#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
typedef uint32_t __attribute__((may_alias)) bus_word;
#define HOLDS_BUS_WORDS(bytes) ((uintptr_t)(bytes) % 4 == 0)
#else
typedef uint32_t bus_word;
#define HOLDS_BUS_WORDS(bytes) 0
#endif

static volatile bus_word *mapped(void *bus, uint32_t offset) {
    return (volatile bus_word *)bus + offset / 4;
}

uint32_t saber_hw_mmio_read(void *bus, uint32_t offset) {
    return *mapped(bus, offset);
}

void saber_hw_mmio_write(void *bus, uint32_t offset, uint32_t value) {
    *mapped(bus, offset) = value;
}

/* The size of every field is a multiple of four words. */
static void move_words(volatile bus_word *to, const volatile bus_word *from, size_t size) {
    for (const volatile bus_word *end = from + size / 4; from != end; from += 4, to += 4) {
        const uint32_t words[] = {from[0], from[1], from[2], from[3]};
        to[0] = words[0];
        to[1] = words[1];
        to[2] = words[2];
        to[3] = words[3];
    }
}

static void send(const saber_hw_ctx *ctx, uint32_t window, const uint8_t *bytes, size_t size) {
    if (ctx->write == saber_hw_mmio_write && HOLDS_BUS_WORDS(bytes)) {
        move_words(mapped(ctx->bus, window), (const bus_word *)(const void *)bytes, size);
        return;
    }
    for (const uint8_t *end = bytes + size; bytes != end; bytes += 4, window += 4) {
        ctx->write(ctx->bus, window,
                   HOLDS_BUS_WORDS(bytes)
                       ? *(const bus_word *)(const void *)bytes
                       : bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                             (uint32_t)bytes[3] << 24);
    }
}

static void fetch(const saber_hw_ctx *ctx, uint8_t *bytes, uint32_t window, size_t size) {
    if (ctx->read == saber_hw_mmio_read && HOLDS_BUS_WORDS(bytes)) {
        move_words((bus_word *)(void *)bytes, mapped(ctx->bus, window), size);
        return;
    }
    for (const uint8_t *end = bytes + size; bytes != end; bytes += 4, window += 4) {
        uint32_t word = ctx->read(ctx->bus, window);

        if (HOLDS_BUS_WORDS(bytes)) {
            *(bus_word *)(void *)bytes = word;
        } else {
            for (int i = 0; i < 4; i++, word >>= 8) {
                bytes[i] = (uint8_t)word;
            }
        }
    }
}

static void send_key(const saber_hw_ctx *ctx, const uint8_t *sk) {
    const uint8_t *pk = sk + s_bytes(ctx->level), *hash = pk + saber_hw_pk_bytes(ctx->level);

    send(ctx, SABER_HW_KEY_S, sk, s_bytes(ctx->level));
    send(ctx, SABER_HW_KEY_PUBLIC, pk, saber_hw_pk_bytes(ctx->level));
    send(ctx, SABER_HW_KEY_HASH, hash, SEED_BYTES);
    send(ctx, SABER_HW_KEY_Z, hash + SEED_BYTES, SEED_BYTES);
}

static void fetch_key(const saber_hw_ctx *ctx, uint8_t *sk) {
    uint8_t *pk = sk + s_bytes(ctx->level), *hash = pk + saber_hw_pk_bytes(ctx->level);

    fetch(ctx, sk, SABER_HW_KEY_S, s_bytes(ctx->level));
    fetch(ctx, pk, SABER_HW_KEY_PUBLIC, saber_hw_pk_bytes(ctx->level));
    fetch(ctx, hash, SABER_HW_KEY_HASH, SEED_BYTES);
    fetch(ctx, hash + SEED_BYTES, SABER_HW_KEY_Z, SEED_BYTES);
}

/* Commands */

static uint32_t read_status(const saber_hw_ctx *ctx) {
    return ctx->read(ctx->bus, SABER_HW_STATUS);
}

static void start(const saber_hw_ctx *ctx, uint32_t operation) {
    ctx->write(ctx->bus, SABER_HW_COMMAND,
               operation << SABER_HW_COMMAND_OPERATION_SHIFT |
                   (ctx->level << SABER_HW_COMMAND_LEVEL_SHIFT & SABER_HW_COMMAND_LEVEL_MASK));
}

static saber_hw_status wait(const saber_hw_ctx *ctx) {
    for (uint32_t left = ctx->max_polls ? ctx->max_polls : SABER_HW_DEFAULT_POLLS; left; left--) {
        if (!FIELD(read_status(ctx), STATUS_BUSY)) {
            return SABER_HW_OK;
        }
    }
    start(ctx, SABER_HW_OPERATION_WIPE);
    return SABER_HW_TIMEOUT;
}

static saber_hw_status latest_error(uint32_t status) {
    switch (FIELD(status, STATUS_ERROR)) {
    case SABER_HW_ERROR_NONE:
        return FIELD(status, STATUS_BUSY) ? SABER_HW_FAULT : SABER_HW_OK;
    case SABER_HW_ERROR_KEY:
        return SABER_HW_KEY_RANGE;
    case SABER_HW_ERROR_PROGRAM:
        return SABER_HW_BAD_PROGRAM;
    default:
        return SABER_HW_FAULT;
    }
}

/* An operation's end: a reset on the way would leave no error, but neither would it leave done. */
static saber_hw_status outcome(const saber_hw_ctx *ctx) {
    uint32_t status = read_status(ctx);

    return FIELD(status, STATUS_DONE) ? latest_error(status) : SABER_HW_FAULT;
}

static saber_hw_status execute(const saber_hw_ctx *ctx, uint32_t operation) {
    saber_hw_status status = latest_error(read_status(ctx)); /* of the transfers before */

    if (status == SABER_HW_OK) {
        start(ctx, operation);
        status = wait(ctx);
    }
    return status ? status : outcome(ctx);
}

/* The start and the end of a call */

enum { UNLOCKED = 1, NO_KEY_HELD = 2, KEY_HELD = 4 };

static saber_hw_status find(const saber_hw_ctx *ctx) {
    if (!ctx || !ctx->read || !ctx->write) {
        return SABER_HW_NULL_ARGUMENT;
    }
    return ctx->read(ctx->bus, SABER_HW_ID) == SABER_HW_ID_MAGIC ? SABER_HW_OK : SABER_HW_NO_DEVICE;
}

/* Waits for the core, and checks that it is in the state that a call needs. The driver provokes no
 * refusal, since on most buses that is an exception. */
static saber_hw_status begin(const saber_hw_ctx *ctx, unsigned needs) {
    saber_hw_status status = find(ctx);

    if (status || (status = wait(ctx)) != SABER_HW_OK) {
        return status;
    }
    uint32_t key_level = FIELD(read_status(ctx), STATUS_KEY_LEVEL);

    if ((needs & UNLOCKED) && FIELD(ctx->read(ctx->bus, SABER_HW_CONTROL), CONTROL_LOCK)) {
        return SABER_HW_LOCKED;
    }
    if ((needs & NO_KEY_HELD) && key_level != 0) {
        return SABER_HW_KEY_IN_USE;
    }
    if ((needs & KEY_HELD) && key_level != ctx->level) {
        return SABER_HW_NO_KEY;
    }
    ctx->write(ctx->bus, SABER_HW_STATUS, SABER_HW_STATUS_DONE_MASK);
    return SABER_HW_OK;
}

static saber_hw_status end(const saber_hw_ctx *ctx, saber_hw_status status, int wipe) {
    status = status ? status : outcome(ctx); /* of the transfers after */
    if (wipe) {
        start(ctx, SABER_HW_OPERATION_WIPE);
    }
    return status;
}

/* Arguments */

static saber_hw_status check(const saber_hw_ctx *ctx, int pointers_given) {
    if (!ctx || !pointers_given) {
        return SABER_HW_NULL_ARGUMENT;
    }
    return rank(ctx->level) ? SABER_HW_OK : SABER_HW_UNKNOWN_LEVEL;
}

static saber_hw_status cleared_unless_ok(saber_hw_status status, uint8_t *output, size_t size) {
    for (size_t i = 0; status && output && i < size; i++) {
        ((volatile uint8_t *)output)[i] = 0;
    }
    return status;
}

/* The KEM */

/* With a null sk, the key stays in the core. */
static saber_hw_status keygen(const saber_hw_ctx *ctx, uint8_t *pk, size_t pk_size, uint8_t *sk,
                              size_t sk_size, const uint8_t *coins) {
    if (pk_size < saber_hw_pk_bytes(ctx->level) ||
        (sk && sk_size < saber_hw_sk_bytes(ctx->level))) {
        return SABER_HW_OUTPUT_SIZE;
    }
    saber_hw_status status = begin(ctx, sk ? NO_KEY_HELD | UNLOCKED : NO_KEY_HELD);

    if (status) {
        return status;
    }
    send(ctx, SABER_HW_COINS, coins, 3 * SEED_BYTES);
    status = execute(ctx, SABER_HW_OPERATION_KEYGEN);
    if (status == SABER_HW_OK) {
        fetch(ctx, pk, SABER_HW_KEY_PUBLIC, saber_hw_pk_bytes(ctx->level));
        if (sk) {
            fetch_key(ctx, sk);
        }
    }
    return end(ctx, status, sk || status);
}

static saber_hw_status encaps(const saber_hw_ctx *ctx, uint8_t *ct, size_t ct_size, uint8_t *ss,
                              const uint8_t *pk, size_t pk_len, const uint8_t *coins) {
    if (pk_len != saber_hw_pk_bytes(ctx->level)) {
        return SABER_HW_INPUT_LENGTH;
    }
    if (ct_size < saber_hw_ct_bytes(ctx->level)) {
        return SABER_HW_OUTPUT_SIZE;
    }
    saber_hw_status status = begin(ctx, 0);

    if (status) {
        return status;
    }
    send(ctx, SABER_HW_PEER_KEY, pk, pk_len);
    send(ctx, SABER_HW_COINS, coins, SEED_BYTES);
    status = execute(ctx, SABER_HW_OPERATION_ENCAPS);
    if (status == SABER_HW_OK) {
        fetch(ctx, ct, SABER_HW_CIPHERTEXT, saber_hw_ct_bytes(ctx->level));
        fetch(ctx, ss, SABER_HW_SHARED_SECRET, SEED_BYTES);
    }
    return end(ctx, status, FIELD(read_status(ctx), STATUS_KEY_LEVEL) == 0);
}

/* With a null sk, the key is the one in the core. */
static saber_hw_status decaps(const saber_hw_ctx *ctx, uint8_t *ss, const uint8_t *ct,
                              size_t ct_len, const uint8_t *sk, size_t sk_len) {
    if (ct_len != saber_hw_ct_bytes(ctx->level) ||
        (sk && sk_len != saber_hw_sk_bytes(ctx->level))) {
        return SABER_HW_INPUT_LENGTH;
    }
    saber_hw_status status = begin(ctx, sk ? NO_KEY_HELD : KEY_HELD);

    if (status) {
        return status;
    }
    if (sk) {
        send_key(ctx, sk);
    }
    send(ctx, SABER_HW_CIPHERTEXT, ct, ct_len);
    status = execute(ctx, SABER_HW_OPERATION_DECAPS);
    if (status == SABER_HW_OK) {
        fetch(ctx, ss, SABER_HW_SHARED_SECRET, SEED_BYTES);
    }
    return end(ctx, status, sk != NULL);
}

saber_hw_status saber_hw_keygen(const saber_hw_ctx *ctx, uint8_t *pk, size_t pk_size, uint8_t *sk,
                                size_t sk_size, const uint8_t coins[96]) {
    saber_hw_status status = check(ctx, pk && sk && coins);

    status = status ? status : keygen(ctx, pk, pk_size, sk, sk_size, coins);
    return cleared_unless_ok(cleared_unless_ok(status, pk, pk_size), sk, sk_size);
}

saber_hw_status saber_hw_encaps(const saber_hw_ctx *ctx, uint8_t *ct, size_t ct_size,
                                uint8_t ss[32], const uint8_t *pk, size_t pk_len,
                                const uint8_t coins[32]) {
    saber_hw_status status = check(ctx, ct && ss && pk && coins);

    status = status ? status : encaps(ctx, ct, ct_size, ss, pk, pk_len, coins);
    return cleared_unless_ok(cleared_unless_ok(status, ct, ct_size), ss, SEED_BYTES);
}

saber_hw_status saber_hw_decaps(const saber_hw_ctx *ctx, uint8_t ss[32], const uint8_t *ct,
                                size_t ct_len, const uint8_t *sk, size_t sk_len) {
    saber_hw_status status = check(ctx, ss && ct && sk);

    status = status ? status : decaps(ctx, ss, ct, ct_len, sk, sk_len);
    return cleared_unless_ok(status, ss, SEED_BYTES);
}

saber_hw_status saber_hw_hold_new_key(const saber_hw_ctx *ctx, uint8_t *pk, size_t pk_size,
                                      const uint8_t coins[96]) {
    saber_hw_status status = check(ctx, pk && coins);

    status = status ? status : keygen(ctx, pk, pk_size, NULL, 0, coins);
    return cleared_unless_ok(status, pk, pk_size);
}

saber_hw_status saber_hw_hold_key(const saber_hw_ctx *ctx, const uint8_t *sk, size_t sk_len) {
    saber_hw_status status = check(ctx, sk != NULL);

    if (status == SABER_HW_OK) {
        status = sk_len == saber_hw_sk_bytes(ctx->level) ? begin(ctx, NO_KEY_HELD)
                                                         : SABER_HW_INPUT_LENGTH;
    }
    if (status) {
        return status;
    }
    /* To decapsulate whatever is there checks the key's range, and puts it under the lock. */
    send_key(ctx, sk);
    status = execute(ctx, SABER_HW_OPERATION_DECAPS);
    return end(ctx, status, status != SABER_HW_OK);
}

saber_hw_status saber_hw_decaps_held(const saber_hw_ctx *ctx, uint8_t ss[32], const uint8_t *ct,
                                     size_t ct_len) {
    saber_hw_status status = check(ctx, ss && ct);

    status = status ? status : decaps(ctx, ss, ct, ct_len, NULL, 0);
    return cleared_unless_ok(status, ss, SEED_BYTES);
}

/* The rest */

saber_hw_status saber_hw_lock(const saber_hw_ctx *ctx) {
    saber_hw_status status = find(ctx);

    if (status == SABER_HW_OK) {
        uint32_t control = ctx->read(ctx->bus, SABER_HW_CONTROL);

        ctx->write(ctx->bus, SABER_HW_CONTROL, control | SABER_HW_CONTROL_LOCK_MASK);
    }
    return status;
}

saber_hw_status saber_hw_wipe(const saber_hw_ctx *ctx) {
    saber_hw_status status = find(ctx);

    if (status) {
        return status;
    }
    start(ctx, SABER_HW_OPERATION_WIPE);
    return wait(ctx);
}

saber_hw_status saber_hw_load_program(const saber_hw_ctx *ctx, const uint32_t *words,
                                      size_t count) {
    const size_t room = SABER_HW_PROGRAM_BYTES / 4;
    saber_hw_status status = !words         ? SABER_HW_NULL_ARGUMENT
                             : count > room ? SABER_HW_BAD_PROGRAM
                                            : begin(ctx, UNLOCKED);

    for (uint32_t i = 0; status == SABER_HW_OK && i < room; i++) {
        ctx->write(ctx->bus, SABER_HW_PROGRAM + 4 * i, i < count ? words[i] : 0);
    }
    return status ? status : latest_error(read_status(ctx));
}

saber_hw_status saber_hw_run(const saber_hw_ctx *ctx) {
    saber_hw_status status = check(ctx, 1);

    status = status ? status : begin(ctx, 0);
    return status ? status : execute(ctx, SABER_HW_OPERATION_RUN);
}

uint32_t saber_hw_cycles(const saber_hw_ctx *ctx) {
    return find(ctx) ? 0 : ctx->read(ctx->bus, SABER_HW_CYCLES);
}

const char *saber_hw_status_text(saber_hw_status status) {
    switch (status) {
    case SABER_HW_OK:
        return "ok";
    case SABER_HW_NULL_ARGUMENT:
        return "null argument";
    case SABER_HW_INPUT_LENGTH:
        return "wrong input length";
    case SABER_HW_OUTPUT_SIZE:
        return "output buffer too small";
    case SABER_HW_KEY_RANGE:
        return "secret key out of range";
    case SABER_HW_UNKNOWN_LEVEL:
        return "unknown level";
    case SABER_HW_NO_DEVICE:
        return "no coprocessor at this address";
    case SABER_HW_TIMEOUT:
        return "the coprocessor timed out";
    case SABER_HW_LOCKED:
        return "the coprocessor is locked";
    case SABER_HW_KEY_IN_USE:
        return "the coprocessor holds a key";
    case SABER_HW_NO_KEY:
        return "the coprocessor holds no key of this level";
    case SABER_HW_BAD_PROGRAM:
        return "bad program";
    case SABER_HW_FAULT:
        return "the coprocessor was disturbed";
    }
    return "unknown status";
}
