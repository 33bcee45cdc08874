/* Unicorn has no Zbb. This hook carries out each such instruction when it traps; in Python that
 * would take seconds for every operation. */
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int (*read_register)(void *emulator, int id, void *value);
    int (*write_register)(void *emulator, int id, const void *value);
    int (*read_memory)(void *emulator, uint64_t address, void *bytes, uint64_t size);
    int x0, pc; /* Unicorn's numbers for them */
} unicorn;

#define ENCODING(funct7, funct3, opcode) ((funct7) << 25 | (funct3) << 12 | (opcode))
#define BINARY(funct7, funct3) ENCODING(funct7##U, funct3, 0x33)
#define UNARY(funct12, funct3, opcode) (funct12##U << 20 | (funct3) << 12 | (opcode))

static uint32_t rotate_right(uint32_t a, uint32_t bits) {
    return a >> (bits & 31) | a << (-bits & 31);
}

static uint32_t or_in_each_byte(uint32_t a) {
    return (((a | ((a & 0x7F7F7F7F) + 0x7F7F7F7F)) >> 7) & 0x01010101) * 0xFF;
}

static bool execute(uint32_t word, uint32_t a, uint32_t b, uint32_t *result) {
    /* clang-format off */
    switch (word & 0xFFF0707F) {
    case UNARY(0x600, 1, 0x13): *result = a ? (uint32_t)__builtin_clz(a) : 32; return true;
    case UNARY(0x601, 1, 0x13): *result = a ? (uint32_t)__builtin_ctz(a) : 32; return true;
    case UNARY(0x602, 1, 0x13): *result = (uint32_t)__builtin_popcount(a); return true;
    case UNARY(0x604, 1, 0x13): *result = (uint32_t)(int32_t)(int8_t)a; return true;
    case UNARY(0x605, 1, 0x13): *result = (uint32_t)(int32_t)(int16_t)a; return true;
    case UNARY(0x080, 4, 0x33): *result = (uint16_t)a; return true;
    case UNARY(0x287, 5, 0x13): *result = or_in_each_byte(a); return true;
    case UNARY(0x698, 5, 0x13): *result = __builtin_bswap32(a); return true;
    default: break;
    }
    switch (word & 0xFE00707F) {
    case BINARY(0x20, 7): *result = a & ~b; return true;
    case BINARY(0x20, 6): *result = a | ~b; return true;
    case BINARY(0x20, 4): *result = a ^ ~b; return true;
    case BINARY(0x05, 4): *result = (int32_t)a < (int32_t)b ? a : b; return true;
    case BINARY(0x05, 5): *result = a < b ? a : b; return true;
    case BINARY(0x05, 6): *result = (int32_t)a < (int32_t)b ? b : a; return true;
    case BINARY(0x05, 7): *result = a < b ? b : a; return true;
    case BINARY(0x30, 1): *result = rotate_right(a, -b); return true;
    case BINARY(0x30, 5): *result = rotate_right(a, b); return true;
    case ENCODING(0x30U, 5, 0x13): *result = rotate_right(a, word >> 20); return true;
    default: return false;
    }
    /* clang-format on */
}

/* Unicorn has already stepped over the instruction. Any other trap ends at an unmapped address. */
void on_trap(void *emulator, uint32_t cause, const unicorn *calls) {
    enum { ILLEGAL_INSTRUCTION = 2 };
    const uint64_t nowhere = 0;
    uint64_t pc = 0, a = 0, b = 0, wide = 0;
    uint32_t word = 0, result = 0;

    calls->read_register(emulator, calls->pc, &pc);
    calls->read_memory(emulator, pc - 4, &word, sizeof word);
    calls->read_register(emulator, calls->x0 + (int)(word >> 15 & 31), &a);
    calls->read_register(emulator, calls->x0 + (int)(word >> 20 & 31), &b);
    if (cause != ILLEGAL_INSTRUCTION || !execute(word, (uint32_t)a, (uint32_t)b, &result)) {
        calls->write_register(emulator, calls->pc, &nowhere);
    } else if (word >> 7 & 31) {
        wide = result;
        calls->write_register(emulator, calls->x0 + (int)(word >> 7 & 31), &wide);
    }
}
