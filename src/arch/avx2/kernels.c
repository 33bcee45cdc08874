/* Asks the CPU, wipes what its registers hold, and binds this folder's kernels. */
#include "types.h"

#if defined(SABER_ARCH_AVX2)
#include <cpuid.h>

#include "arch/avx2/vector.h"
#include "kernels.h"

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

static bool cpu_has_avx2(void) {
    enum { SSE_AND_AVX_STATE = 6, BASIC = bit_OSXSAVE | bit_AVX };
    enum { WANTED = bit_AVX2 | bit_BMI | bit_BMI2 };
    unsigned saved = 0;

    if (ask_cpu(0).a < 7 || (ask_cpu(1).c & BASIC) != BASIC) {
        return false;
    }
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "rdx"); /* what a thread's state holds */
    return (saved & SSE_AND_AVX_STATE) == SSE_AND_AVX_STATE && (ask_cpu(7).b & WANTED) == WANTED;
}

/* The library's only variable. Threads that race to set it all store the same value. */
static bool avx2_is_available(void) {
    enum { UNKNOWN, ABSENT, PRESENT };
    static int cached;
    int found = __atomic_load_n(&cached, __ATOMIC_RELAXED);

    if (found == UNKNOWN) {
        found = cpu_has_avx2() ? PRESENT : ABSENT;
        __atomic_store_n(&cached, found, __ATOMIC_RELAXED);
    }
    return found == PRESENT;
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

const saber_vector_kernels saber_avx2_kernels = {
    .is_available = avx2_is_available,
    .keccak = {saber_avx2_permute_one, saber_avx2_absorb, saber_avx2_extract},
    .permute_four = saber_avx2_permute_four,
    .pack = saber_avx2_pack,
    .unpack = saber_avx2_unpack,
    .sample_half = saber_avx2_sample_half,
    .check_range = saber_avx2_check_range,
    .subtract = saber_avx2_subtract,
    .transform = saber_avx2_transform,
    .prepare = saber_avx2_prepare,
    .inner_product = saber_avx2_inner_product,
    .wipe = avx2_wipe,
    .clean_up = avx2_clean_up,
};
#endif
