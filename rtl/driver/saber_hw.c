#include "saber_hw.h"

#define SEED_BYTES ((size_t)32)
#define FIELD(word, name) (((word)&SABER_HW_##name##_MASK) >> SABER_HW_##name##_SHIFT)

/* Beside a DMA master, the driver's own instructions are a third of a call. Then each call is
 * compiled as one straight run, with what seldom happens out of its way. */
#if defined(__GNUC__) && defined(SABER_HW_DMA) && !defined(__OPTIMIZE_SIZE__)
#define STRAIGHT __attribute__((flatten, noinline))
#define SELDOM __attribute__((noinline, cold))
#else
#define STRAIGHT
#define SELDOM
#endif

/* Sizes */

static size_t rank(uint32_t level) {
    const bool known = level == SABER_HW_LEVEL_LIGHTSABER || level == SABER_HW_LEVEL_SABER ||
                       level == SABER_HW_LEVEL_FIRESABER;
    return known ? (level + 3) / 2 : 0;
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
    const size_t epsilon_t = level == SABER_HW_LEVEL_FIRESABER ? 6 : rank(level) + 1;
    return rank(level) ? 320 * rank(level) + 32 * epsilon_t : 0;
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
    return ((volatile uint32_t *)bus)[offset / 4];
}

void saber_hw_mmio_write(void *bus, uint32_t offset, uint32_t value) {
    ((volatile uint32_t *)bus)[offset / 4] = value;
}

#ifdef SABER_HW_MAPPED
#define get(ctx, offset) saber_hw_mmio_read((ctx)->bus, offset)
#define put(ctx, offset, value) saber_hw_mmio_write((ctx)->bus, offset, value)
#else
#define get(ctx, offset) (ctx)->read((ctx)->bus, offset)
#define put(ctx, offset, value) (ctx)->write((ctx)->bus, offset, value)
#endif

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

SELDOM static void write_window(const saber_hw_ctx *ctx, uint32_t window, const uint8_t *bytes,
                                size_t size) {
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

SELDOM static void read_window(const saber_hw_ctx *ctx, uint8_t *bytes, uint32_t window,
                               size_t size) {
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

SELDOM static void duplicate(uint8_t *to, const uint8_t *from, size_t size) {
    if (HOLDS_BUS_WORDS(to) && HOLDS_BUS_WORDS(from)) {
        move_words((bus_word *)(void *)to, (const bus_word *)(const void *)from, size);
        return;
    }
    for (size_t i = 0; i < size; i++) {
        ((volatile uint8_t *)to)[i] = from[i]; /* or a compiler would call memcpy */
    }
}

/* Commands */

#define WORKING (SABER_HW_STATUS_BUSY_MASK | SABER_HW_STATUS_MOVING_MASK)

/* A call under way. After its first error, its further steps do nothing. */
typedef struct {
    const saber_hw_ctx *ctx;
    saber_hw_status status;
    uint32_t seen; /* the latest STATUS */
} call;

static void start(const saber_hw_ctx *ctx, uint32_t operation) {
    put(ctx, SABER_HW_COMMAND,
        operation << SABER_HW_COMMAND_OPERATION_SHIFT |
            (ctx->level << SABER_HW_COMMAND_LEVEL_SHIFT & SABER_HW_COMMAND_LEVEL_MASK));
}

static bool await_none_of(call *c, uint32_t flags) {
    const saber_hw_ctx *ctx = c->ctx;

    for (uint32_t left = ctx->max_polls ? ctx->max_polls : SABER_HW_DEFAULT_POLLS; left; left--) {
        c->seen = get(ctx, SABER_HW_STATUS);
        if (!(c->seen & flags)) {
            return true;
        }
    }
    return false;
}

static void wait(call *c, uint32_t flags) {
    if (!c->status && !await_none_of(c, flags)) {
        start(c->ctx, SABER_HW_OPERATION_WIPE);
        await_none_of(c, SABER_HW_STATUS_MOVING_MASK); /* the buffers go back to the caller */
        c->status = SABER_HW_TIMEOUT;
    }
}

SELDOM static saber_hw_status failure(uint32_t status) {
    switch (FIELD(status, STATUS_ERROR)) {
    case SABER_HW_ERROR_KEY:
        return SABER_HW_KEY_RANGE;
    case SABER_HW_ERROR_PROGRAM:
        return SABER_HW_BAD_PROGRAM;
    case SABER_HW_ERROR_BUS:
        return SABER_HW_BUS_ERROR;
    default:
        return SABER_HW_FAULT;
    }
}

/* Checks the transfers so far. A wipe during them would have cleared a part of the inputs. */
static void settle(call *c) {
    wait(c, SABER_HW_STATUS_MOVING_MASK);
    if (!c->status && (c->seen & (SABER_HW_STATUS_BUSY_MASK | SABER_HW_STATUS_ERROR_MASK))) {
        c->status = failure(c->seen);
    }
}

static void launch(call *c, uint32_t operation) {
    settle(c);
    if (!c->status) {
        start(c->ctx, operation);
    }
}

/* An operation's end: a reset on the way would leave no error, but neither would it leave done. */
static void finish(call *c) {
    wait(c, WORKING);
    if (!c->status && (FIELD(c->seen, STATUS_ERROR) || !FIELD(c->seen, STATUS_DONE))) {
        c->status = failure(c->seen);
    }
}

/* Operands. The DMA master works through its queue while the driver goes on, and holds back what
 * is queued during an operation until its end. A call queues five transfers at most. */

#ifdef SABER_HW_DMA
static bool shared(const call *c, uint32_t address_register, const uint8_t *bytes, size_t size) {
    uint32_t address;

    if (!FIELD(c->seen, STATUS_DMA) || (uintptr_t)bytes % 4 != 0 ||
        !saber_hw_dma_share(c->ctx->bus, bytes, size, &address)) {
        return false;
    }
    put(c->ctx, address_register, address);
    return true;
}

static void reclaim(const call *c, uint8_t *bytes, size_t size) {
    if (FIELD(c->seen, STATUS_DMA)) {
        saber_hw_dma_reclaim(c->ctx->bus, bytes, size);
    }
}
#else
#define shared(c, address_register, bytes, size) false
#define reclaim(c, bytes, size) ((void)0)
#endif

static void queue(const call *c, uint32_t window, size_t size, uint32_t flags) {
    put(c->ctx, SABER_HW_DMA_START,
        window | (uint32_t)size << SABER_HW_DMA_START_BYTES_SHIFT | flags);
}

static void send(call *c, uint32_t window, const uint8_t *bytes, size_t size) {
    if (shared(c, SABER_HW_DMA_ADDRESS, bytes, size)) {
        queue(c, window, size, 0);
    } else {
        write_window(c->ctx, window, bytes, size);
    }
}

/* To `bytes`, and to `copy` too unless that is null. */
static void fetch(call *c, uint8_t *bytes, uint8_t *copy, uint32_t window, size_t size) {
    if (!c->status && shared(c, SABER_HW_DMA_ADDRESS, bytes, size) &&
        (!copy || shared(c, SABER_HW_DMA_COPY, copy, size))) {
        queue(c, window, size,
              SABER_HW_DMA_START_OUTWARD_MASK | (copy ? SABER_HW_DMA_START_TWICE_MASK : 0));
        return;
    }
    finish(c);
    if (!c->status) {
        read_window(c->ctx, bytes, window, size);
        if (copy) {
            duplicate(copy, bytes, size);
        }
    }
}

static void send_key(call *c, const uint8_t *sk) {
    const size_t s_size = s_bytes(c->ctx->level), pk_size = saber_hw_pk_bytes(c->ctx->level);

    send(c, SABER_HW_KEY_S, sk, s_size);
    send(c, SABER_HW_KEY_PUBLIC, sk + s_size, pk_size);
    send(c, SABER_HW_KEY_HASH, sk + s_size + pk_size, SEED_BYTES);
    send(c, SABER_HW_KEY_Z, sk + s_size + pk_size + SEED_BYTES, SEED_BYTES);
}

static void fetch_keys(call *c, uint8_t *pk, uint8_t *sk) {
    const size_t s_size = s_bytes(c->ctx->level), pk_size = saber_hw_pk_bytes(c->ctx->level);

    fetch(c, pk, sk ? sk + s_size : NULL, SABER_HW_KEY_PUBLIC, pk_size);
    if (sk) {
        fetch(c, sk, NULL, SABER_HW_KEY_S, s_size);
        fetch(c, sk + s_size + pk_size, NULL, SABER_HW_KEY_HASH, SEED_BYTES);
        fetch(c, sk + s_size + pk_size + SEED_BYTES, NULL, SABER_HW_KEY_Z, SEED_BYTES);
    }
}

/* The start and the end of a call */

enum { UNLOCKED = 1, NO_KEY_HELD = 2, KEY_HELD = 4 };

static saber_hw_status find(const saber_hw_ctx *ctx) {
    if (!ctx || !ctx->read || !ctx->write) {
        return SABER_HW_NULL_ARGUMENT;
    }
    return get(ctx, SABER_HW_ID) == SABER_HW_ID_MAGIC ? SABER_HW_OK : SABER_HW_NO_DEVICE;
}

/* Waits for the core, and checks that it is in the state that a call needs. The driver provokes no
 * refusal, since on most buses that is an exception. */
static saber_hw_status begin(call *c, const saber_hw_ctx *ctx, unsigned needs) {
    c->ctx = ctx;
    c->status = find(ctx);
    wait(c, WORKING);
    if (c->status) {
        return c->status;
    }
    const uint32_t key_level = FIELD(c->seen, STATUS_KEY_LEVEL);

    if ((needs & UNLOCKED) && FIELD(get(ctx, SABER_HW_CONTROL), CONTROL_LOCK)) {
        return SABER_HW_LOCKED;
    }
    if ((needs & NO_KEY_HELD) && key_level != 0) {
        return SABER_HW_KEY_IN_USE;
    }
    if ((needs & KEY_HELD) && key_level != ctx->level) {
        return SABER_HW_NO_KEY;
    }
    put(ctx, SABER_HW_STATUS, SABER_HW_STATUS_DONE_MASK);
    return SABER_HW_OK;
}

static void wipe_if(const call *c, bool wanted) {
    if (wanted) {
        start(c->ctx, SABER_HW_OPERATION_WIPE);
    }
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
    call c;
    saber_hw_status status = begin(&c, ctx, sk ? NO_KEY_HELD | UNLOCKED : NO_KEY_HELD);

    if (status) {
        return status;
    }
    send(&c, SABER_HW_COINS, coins, 3 * SEED_BYTES);
    launch(&c, SABER_HW_OPERATION_KEYGEN);
    fetch_keys(&c, pk, sk);
    finish(&c);
    wipe_if(&c, sk || c.status);
    reclaim(&c, pk, saber_hw_pk_bytes(ctx->level));
    if (sk) {
        reclaim(&c, sk, saber_hw_sk_bytes(ctx->level));
    }
    return c.status;
}

static saber_hw_status encaps(const saber_hw_ctx *ctx, uint8_t *ct, size_t ct_size, uint8_t *ss,
                              const uint8_t *pk, size_t pk_len, const uint8_t *coins) {
    if (pk_len != saber_hw_pk_bytes(ctx->level)) {
        return SABER_HW_INPUT_LENGTH;
    }
    if (ct_size < saber_hw_ct_bytes(ctx->level)) {
        return SABER_HW_OUTPUT_SIZE;
    }
    call c;
    saber_hw_status status = begin(&c, ctx, 0);

    if (status) {
        return status;
    }
    send(&c, SABER_HW_PEER_KEY, pk, pk_len);
    send(&c, SABER_HW_COINS, coins, SEED_BYTES);
    launch(&c, SABER_HW_OPERATION_ENCAPS);
    fetch(&c, ct, NULL, SABER_HW_CIPHERTEXT, saber_hw_ct_bytes(ctx->level));
    fetch(&c, ss, NULL, SABER_HW_SHARED_SECRET, SEED_BYTES);
    finish(&c);
    wipe_if(&c, FIELD(c.seen, STATUS_KEY_LEVEL) == 0);
    reclaim(&c, ct, saber_hw_ct_bytes(ctx->level));
    reclaim(&c, ss, SEED_BYTES);
    return c.status;
}

/* With a null sk, the key is the one in the core. */
static saber_hw_status decaps(const saber_hw_ctx *ctx, uint8_t *ss, const uint8_t *ct,
                              size_t ct_len, const uint8_t *sk, size_t sk_len) {
    if (ct_len != saber_hw_ct_bytes(ctx->level) ||
        (sk && sk_len != saber_hw_sk_bytes(ctx->level))) {
        return SABER_HW_INPUT_LENGTH;
    }
    call c;
    saber_hw_status status = begin(&c, ctx, sk ? NO_KEY_HELD : KEY_HELD);

    if (status) {
        return status;
    }
    if (sk) {
        send_key(&c, sk);
    }
    send(&c, SABER_HW_CIPHERTEXT, ct, ct_len);
    launch(&c, SABER_HW_OPERATION_DECAPS);
    fetch(&c, ss, NULL, SABER_HW_SHARED_SECRET, SEED_BYTES);
    finish(&c);
    wipe_if(&c, sk != NULL);
    reclaim(&c, ss, SEED_BYTES);
    return c.status;
}

STRAIGHT saber_hw_status saber_hw_keygen(const saber_hw_ctx *ctx, uint8_t *pk, size_t pk_size,
                                         uint8_t *sk, size_t sk_size, const uint8_t coins[96]) {
    saber_hw_status status = check(ctx, pk && sk && coins);

    status = status ? status : keygen(ctx, pk, pk_size, sk, sk_size, coins);
    return cleared_unless_ok(cleared_unless_ok(status, pk, pk_size), sk, sk_size);
}

STRAIGHT saber_hw_status saber_hw_encaps(const saber_hw_ctx *ctx, uint8_t *ct, size_t ct_size,
                                         uint8_t ss[32], const uint8_t *pk, size_t pk_len,
                                         const uint8_t coins[32]) {
    saber_hw_status status = check(ctx, ct && ss && pk && coins);

    status = status ? status : encaps(ctx, ct, ct_size, ss, pk, pk_len, coins);
    return cleared_unless_ok(cleared_unless_ok(status, ct, ct_size), ss, SEED_BYTES);
}

STRAIGHT saber_hw_status saber_hw_decaps(const saber_hw_ctx *ctx, uint8_t ss[32], const uint8_t *ct,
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
    call c;
    saber_hw_status status = check(ctx, sk != NULL);

    if (status == SABER_HW_OK) {
        status = sk_len == saber_hw_sk_bytes(ctx->level) ? begin(&c, ctx, NO_KEY_HELD)
                                                         : SABER_HW_INPUT_LENGTH;
    }
    if (status) {
        return status;
    }
    /* To decapsulate whatever is there checks the key's range, and puts it under the lock. */
    send_key(&c, sk);
    launch(&c, SABER_HW_OPERATION_DECAPS);
    finish(&c);
    wipe_if(&c, c.status != SABER_HW_OK);
    return c.status;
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
        uint32_t control = get(ctx, SABER_HW_CONTROL);

        put(ctx, SABER_HW_CONTROL, control | SABER_HW_CONTROL_LOCK_MASK);
    }
    return status;
}

saber_hw_status saber_hw_wipe(const saber_hw_ctx *ctx) {
    call c = {ctx, find(ctx), 0};

    wipe_if(&c, c.status == SABER_HW_OK);
    wait(&c, WORKING);
    return c.status;
}

saber_hw_status saber_hw_load_program(const saber_hw_ctx *ctx, const uint32_t *words,
                                      size_t count) {
    const size_t room = SABER_HW_PROGRAM_BYTES / 4;
    call c;
    saber_hw_status status = !words         ? SABER_HW_NULL_ARGUMENT
                             : count > room ? SABER_HW_BAD_PROGRAM
                                            : begin(&c, ctx, UNLOCKED);

    if (status) {
        return status;
    }
    for (uint32_t i = 0; i < room; i++) {
        put(ctx, SABER_HW_PROGRAM + 4 * i, i < count ? words[i] : 0);
    }
    settle(&c);
    return c.status;
}

saber_hw_status saber_hw_run(const saber_hw_ctx *ctx) {
    call c;
    saber_hw_status status = check(ctx, 1);

    status = status ? status : begin(&c, ctx, 0);
    if (status) {
        return status;
    }
    launch(&c, SABER_HW_OPERATION_RUN);
    finish(&c);
    return c.status;
}

uint32_t saber_hw_cycles(const saber_hw_ctx *ctx) {
    return find(ctx) ? 0 : get(ctx, SABER_HW_CYCLES);
}

uint32_t saber_hw_version(const saber_hw_ctx *ctx) {
    if (find(ctx)) {
        return 0;
    }
    const uint32_t control = get(ctx, SABER_HW_CONTROL);

    put(ctx, SABER_HW_CONTROL, control | SABER_HW_CONTROL_PROBE_MASK);
    const bool present = FIELD(get(ctx, SABER_HW_CONTROL), CONTROL_PROBE);

    put(ctx, SABER_HW_CONTROL, control);
    return present ? get(ctx, SABER_HW_VERSION) : 1u << SABER_HW_VERSION_MINOR_SHIFT;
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
    case SABER_HW_BUS_ERROR:
        return "the coprocessor cannot reach a buffer";
    case SABER_HW_FAULT:
        return "the coprocessor was disturbed";
    }
    return "unknown status";
}
