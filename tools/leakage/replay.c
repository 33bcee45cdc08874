/* Runs the steps of steps.py on many traces at once. Constant-time code takes the same path through
 * the same addresses in all of them, so each step is a loop that the compiler makes into vectors.
 */
#include <stdbool.h>
#include <stdint.h>

enum { CLASS_TRACES = 64, TRACES = 2 * CLASS_TRACES, PAGE = 4096, IMMEDIATE = 255 };
/* A class's sum of squares is at most 64 * 32 * 32, so its sum can share the word. */
enum { SQUARES_BITS = 17 };

typedef uint32_t word[TRACES]; /* the random class, then the fixed */

/* These four types have twins in steps.py and replay.py. */
/* clang-format off */
typedef enum {
    MOVE, ADD, SUB, AND, OR, XOR, LEFT, RIGHT, RIGHT_SIGNED, ROTATE, BELOW, MUL, MUL_HIGH, CLZ,
    OBSERVE, LOAD, STORE, JUMP
} operation;
/* clang-format on */

typedef enum { NO_CODE, NO_PAGE, SECRET_BRANCH, SECRET_ADDRESS, TOO_LONG } stop;

typedef struct {
    uint8_t operation, out, a, b;
    uint32_t immediate; /* b, if that is IMMEDIATE; the size of an access; the probe of a sample */
} step;

typedef struct {
    const step *steps;
    const uint32_t *entries; /* by halfword of code: its first step, or 0 */
    word *registers, **pages;
    uint32_t (*moments)[4]; /* by sample: the sum and the sum of squares of each class */
    uint32_t *probes;       /* by sample */
    uint32_t code, code_bytes, limit;
    uint32_t next, samples, jumps, missing; /* `missing` is the address of the code or the page */
} replay;

#define EACH _Pragma("GCC ivdep") for (unsigned i = 0; i < TRACES; i++)

static bool uniform(const word value) {
    uint32_t differences = 0;

    EACH differences |= value[i] ^ value[0];
    return !differences;
}

static void observe(uint32_t moments[2], const uint32_t *a, const uint32_t *b) {
    uint32_t both = 0;

    for (unsigned i = 0; i < CLASS_TRACES; i++) {
        const uint32_t distance = (uint32_t)__builtin_popcount(a[i] ^ b[i]);
        both += distance * (distance + (1U << SQUARES_BITS));
    }
    moments[0] += both >> SQUARES_BITS;
    moments[1] += both % (1U << SQUARES_BITS);
}

static uint32_t *word_at(replay *r, uint32_t address) {
    if (!r->pages[address / PAGE]) {
        r->missing = address;
        return 0;
    }
    return r->pages[address / PAGE][address % PAGE / 4];
}

/* An unaligned access may span two words. */
static bool transfer(replay *r, const step *s, uint32_t address) {
    uint32_t *const low = word_at(r, address), *const high = word_at(r, address + s->immediate - 1);
    uint32_t *const out = r->registers[s->out];
    const uint32_t *const in = r->registers[s->b];
    const uint32_t shift = address % 4 * 8, mask = ~0U >> (32 - 8 * s->immediate);

    if (!low || !high) {
        return false;
    }
    if (s->operation == LOAD) {
        EACH out[i] = (low[i] >> shift | high[i] << 1 << (31 - shift)) & mask;
        return true;
    }
    EACH low[i] = (low[i] & ~(mask << shift)) | in[i] << shift;
    if (high != low) {
        EACH high[i] = (high[i] & ~(mask >> (32 - shift))) | in[i] >> (32 - shift);
    }
    return true;
}

#define FOR_OPERAND(operand, result)            \
    EACH {                                      \
        const uint32_t x = a[i], y = (operand); \
        out[i] = ((void)x, (uint32_t)(result)); \
    }
#define COMPUTE(name, result)              \
    case name:                             \
        if (s->b == IMMEDIATE) {           \
            FOR_OPERAND(immediate, result) \
        } else {                           \
            FOR_OPERAND(b[i], result)      \
        }                                  \
        break

stop run(replay *r) {
    for (;; r->next++) {
        const step *const s = r->steps + r->next;
        uint32_t *const out = r->registers[s->out];
        const uint32_t *const a = r->registers[s->a], *const b = r->registers[s->b];
        const uint32_t immediate = s->immediate;

        switch ((operation)s->operation) {
            COMPUTE(MOVE, y);
            COMPUTE(ADD, x + y);
            COMPUTE(SUB, x - y);
            COMPUTE(AND, x & y);
            COMPUTE(OR, x | y);
            COMPUTE(XOR, x ^ y);
            COMPUTE(LEFT, y < 32 ? x << y : 0);
            COMPUTE(RIGHT, y < 32 ? x >> y : 0);
            COMPUTE(RIGHT_SIGNED, (int32_t)x >> (y < 32 ? y : 31));
            COMPUTE(ROTATE, x >> y % 32 | x << -y % 32);
            COMPUTE(BELOW, x < y);
            COMPUTE(MUL, x * y);
            COMPUTE(MUL_HIGH, (uint64_t)x * y >> 32);
            COMPUTE(CLZ, y ? __builtin_clz(y) : 32);
        case OBSERVE:
            if (r->samples == r->limit) {
                return TOO_LONG;
            }
            if (r->moments) {
                observe(r->moments[r->samples], a, b);
                observe(r->moments[r->samples] + 2, a + CLASS_TRACES, b + CLASS_TRACES);
                r->probes[r->samples] = s->immediate;
            }
            r->samples++;
            break;
        case LOAD:
        case STORE:
            if (!uniform(a)) {
                return SECRET_ADDRESS;
            }
            if (!transfer(r, s, a[0])) {
                return NO_PAGE;
            }
            break;
        case JUMP: /* to b, if a */
            if (!uniform(a) || (a[0] && !uniform(b))) {
                return SECRET_BRANCH;
            }
            if (++r->jumps > r->limit) {
                return TOO_LONG;
            }
            if (a[0]) {
                const uint32_t offset = (r->missing = b[0] & ~1U) - r->code;
                if (offset >= r->code_bytes || !r->entries[offset / 2]) {
                    return NO_CODE;
                }
                r->next = r->entries[offset / 2] - 1;
            }
            break;
        }
    }
}
