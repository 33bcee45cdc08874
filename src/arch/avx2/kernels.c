/* Asks the CPU, wipes what its registers hold, and binds this folder's kernels. */
#include "types.h"

#if defined(SABER_ARCH_AVX2)
#include <cpuid.h>

#include "arch/avx2/vector.h"
#include "kernels.h"

extern const saber_vector_kernels saber_avx2_kernels, saber_avx512_kernels;

typedef struct {
    unsigned a, b, c, d;
} cpu_facts;

/* The macros of clang's cpuid.h do not compile under -masm=intel. */
static cpu_facts ask_cpu(unsigned leaf) {
    cpu_facts facts;
    __asm__("cpuid"
            : "=a"(facts.a), "=b"(facts.b), "=c"(facts.c), "=d"(facts.d)
            : "a"(leaf), "c"(0));
    return facts;
}

typedef enum { NOT_YET_ASKED, NO_AVX2, HAS_AVX2, HAS_AVX512 } cpu_level;

static cpu_level find_level(void) {
    enum { BASIC = bit_OSXSAVE | bit_AVX, AVX_STATE = 0x06, AVX512_STATE = 0xE0 };
    const unsigned avx2 = bit_AVX2 | bit_BMI | bit_BMI2, avx512 = bit_AVX512F | bit_AVX512VL;
    unsigned saved = 0;

    if (ask_cpu(0).a < 7 || (ask_cpu(1).c & BASIC) != BASIC) {
        return NO_AVX2;
    }
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "rdx"); /* what a thread's state holds */
    const unsigned features = ask_cpu(7).b;
    if ((saved & AVX_STATE) != AVX_STATE || (features & avx2) != avx2) {
        return NO_AVX2;
    }
    return (saved & AVX512_STATE) == AVX512_STATE && (features & avx512) == avx512 ? HAS_AVX512
                                                                                   : HAS_AVX2;
}

/* The library's only variable. Threads that race to set it all store the same value. */
static cpu_level level_of_cpu(void) {
    static int cached;
    int level = __atomic_load_n(&cached, __ATOMIC_RELAXED);

    if (level == NOT_YET_ASKED) {
        level = (int)find_level();
        __atomic_store_n(&cached, level, __ATOMIC_RELAXED);
    }
    return (cpu_level)level;
}

static const saber_vector_kernels *avx2_at_most(void) {
    return level_of_cpu() >= HAS_AVX2 ? &saber_avx2_kernels : NULL;
}

static const saber_vector_kernels *avx512_at_most(void) {
    return level_of_cpu() == HAS_AVX512 ? &saber_avx512_kernels : avx2_at_most();
}

/* The two ends may be unaligned. */
SABER_AVX2 static void avx2_wipe(void *memory, size_t size) {
    uint8_t *const start = memory;
    volatile saber_vector *next = (void *)(start + (-(uintptr_t)start % SABER_VECTOR_BYTES));
    volatile saber_vector *const last = (void *)(start + size - SABER_VECTOR_BYTES);

    *(volatile saber_vector *)start = *last = _mm256_setzero_si256();
    _Pragma("GCC unroll 4") for (; next < last; next++) {
        *next = _mm256_setzero_si256();
    }
}

SABER_AVX2 static void avx2_clean_up(void) {
    _mm256_zeroall();
    __asm__ volatile(".irp r, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d\n"
                     "{xorl %%\\r, %%\\r|xor \\r, \\r}\n.endr" /* also under -masm=intel */
                     :
                     :
                     : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "cc", "memory");
}

SABER_AVX512 static void avx512_clean_up(void) {
    __asm__ volatile(".irp i, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
                     "{vpxord %%xmm\\i, %%xmm\\i, %%xmm\\i|vpxord xmm\\i, xmm\\i, xmm\\i}\n.endr"
                     :
                     :
                     : "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23",
                       "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31");
    avx2_clean_up();
}

/* Only the permutations differ, so an expanded key is the same with both. */
#define KERNELS(level)                                                                  \
    {                                                                                   \
        .name = #level, .for_this_cpu = level##_at_most,                                \
        .keccak = {saber_##level##_permute_one, saber_avx2_absorb, saber_avx2_extract}, \
        .permute_four = saber_##level##_permute_four, .pack = saber_avx2_pack,          \
        .unpack = saber_avx2_unpack, .sample_half = saber_avx2_sample_half,             \
        .check_range = saber_avx2_check_range, .subtract = saber_avx2_subtract,         \
        .transform = saber_avx2_transform, .prepare = saber_avx2_prepare,               \
        .inner_product = saber_avx2_inner_product, .wipe = avx2_wipe,                   \
        .clean_up = level##_clean_up,                                                   \
    }

const saber_vector_kernels saber_avx2_kernels = KERNELS(avx2);
const saber_vector_kernels saber_avx512_kernels = KERNELS(avx512);
#endif
