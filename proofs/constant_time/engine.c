/* Runs the steps into which machine.py translates instructions, with a taint on every bit.
 *
 * The invariant: a bit without taint has the same value whatever the tainted inputs are. Only such
 * bits may decide a jump, an address or a time, so one run stands for all those inputs. */
#include <stdint.h>
#include <string.h>

/* clang-format off */
enum operation {
    AND, OR, XOR, ADD, SUB, MUL, LSL, LSR, ASR, ROR, BELOW, MULH, MULHU, DIVU, CLZ,
    LOAD8, LOAD16, LOAD32, STORE8, STORE16, STORE32, JUMP_IF, TIMED
};
/* clang-format on */
enum stop { UNTRANSLATED, SECRET, STRAY };

typedef struct {
    uint32_t value, taint;
} word;

/* Each operand is the index of a word: a register, a flag, a temporary or a constant. */
typedef struct {
    uint32_t operation, d, a, b;
} step;

/* Flash, static RAM, and the stack with the buffers, as tools/meter lays them out. */
enum { FLASH = 0x08000000, REGION_BYTES = 1 << 19 };

typedef struct {
    word *words;
    const step *steps;
    const uint32_t *entries; /* for each halfword of flash, its first step, or 0 */
    uint8_t *values, *taints;
    int32_t code_bytes; /* with the constants */
    uint32_t pc, last_step;
} machine;

/* The offset in `values` and `taints`, or -1. */
int32_t locate(uint32_t address, uint32_t size) {
    const uint32_t region = address >> 29, offset = address - (region ? region << 29 : FLASH);
    const int fits = region < 3 && (uint64_t)offset + size <= REGION_BYTES;

    return fits ? (int32_t)(region * REGION_BYTES + offset) : -1;
}

/* A carry can take a taint to any higher bit. */
static uint32_t upwards(uint32_t taint) {
    return taint | (0 - taint);
}

static uint32_t everywhere(uint32_t taint) {
    return taint ? UINT32_MAX : 0;
}

static uint32_t shift(enum operation kind, uint32_t bits, uint32_t by) {
    switch (kind) {
    case LSL:
        return by < 32 ? bits << by : 0;
    case LSR:
        return by < 32 ? bits >> by : 0;
    case ASR:
        return (uint32_t)((int32_t)bits >> (by < 32 ? by : 31));
    default:
        return bits >> (by & 31) | bits << ((0 - by) & 31);
    }
}

static word shifted(enum operation kind, word a, word by) {
    return (word){shift(kind, a.value, by.value),
                  shift(kind, a.taint, by.value) | everywhere(by.taint)};
}

static int load(const machine *m, word *d, uint32_t address, uint32_t size) {
    const int32_t at = locate(address, size);
    uint32_t value = 0, taint = 0;

    if (at < 0) {
        return 0;
    }
    memcpy(&value, m->values + at, size);
    memcpy(&taint, m->taints + at, size);
    *d = (word){value, taint};
    return 1;
}

/* The code stays what was translated. */
static int store(const machine *m, const word *d, uint32_t address, uint32_t size) {
    const int32_t at = locate(address, size);

    if (at < m->code_bytes) {
        return 0;
    }
    memcpy(m->values + at, &d->value, size);
    memcpy(m->taints + at, &d->taint, size);
    return 1;
}

static const step *entry(const machine *m, uint32_t pc) {
    return m->steps + (pc - FLASH < REGION_BYTES ? m->entries[(pc - FLASH) / 2] : 0);
}

/* Each of these leaves the switch if it cannot go on. */
#define RESULT(value, taint)   \
    *d = (word){value, taint}; \
    continue
#define SHIFT(kind)           \
    *d = shifted(kind, a, b); \
    continue
#define ACCESS(how, size)                                \
    if (!taint && how(&m, d, a.value + b.value, size)) { \
        continue;                                        \
    }                                                    \
    break

enum stop run(machine *state) {
    const machine m = *state;
    const step *next = entry(&m, m.pc);

    if (next == m.steps) {
        return UNTRANSLATED;
    }
    for (;;) {
        const step *const now = next++;
        const word a = m.words[now->a], b = m.words[now->b];
        const uint32_t taint = a.taint | b.taint;
        word *const d = m.words + now->d;

        /* clang-format off */
        switch ((enum operation)now->operation) {
        case AND: RESULT(a.value & b.value, taint & (a.value | a.taint) & (b.value | b.taint));
        case OR: RESULT(a.value | b.value, taint);
        case XOR: RESULT(a.value ^ b.value, taint);
        case ADD: RESULT(a.value + b.value, upwards(taint));
        case SUB: RESULT(a.value - b.value, upwards(taint));
        case MUL: RESULT(a.value * b.value, upwards(taint));
        case LSL: SHIFT(LSL);
        case LSR: SHIFT(LSR);
        case ASR: SHIFT(ASR);
        case ROR: SHIFT(ROR);
        case BELOW: RESULT(a.value < b.value, taint != 0);
        case MULH: RESULT((uint32_t)((int64_t)(int32_t)a.value * (int32_t)b.value >> 32), everywhere(taint));
        case MULHU: RESULT((uint32_t)((uint64_t)a.value * b.value >> 32), everywhere(taint));
        case DIVU: RESULT(b.value ? a.value / b.value : 0, everywhere(taint | !b.value));
        case CLZ: RESULT(a.value ? (uint32_t)__builtin_clz(a.value) : 32, everywhere(taint));
        case LOAD8: ACCESS(load, 1);
        case LOAD16: ACCESS(load, 2);
        case LOAD32: ACCESS(load, 4);
        case STORE8: ACCESS(store, 1);
        case STORE16: ACCESS(store, 2);
        case STORE32: ACCESS(store, 4);
        /* clang-format on */
        case JUMP_IF:
            if (taint) {
                break;
            }
            if (a.value && (next = entry(&m, b.value)) == m.steps) {
                state->pc = b.value & ~1U;
                return UNTRANSLATED;
            }
            continue;
        case TIMED:
            if (taint) {
                break;
            }
            continue;
        }
        state->last_step = (uint32_t)(now - m.steps);
        return taint ? SECRET : STRAY;
    }
}
