/* Finds out how deep a call's stack went, and wipes that much, whatever the compiler's flags.
 *
 * Each function that can be the deepest calls saber_mark_stack once, and all beneath it is
 * SABER_INLINE or assembly, whose depth is in the core's generated/frames.h. A function that calls
 * a marking one needs no mark. Nor do the short loops of bytes.c and debug.c: they have little to
 * spill, and no marking kernel calls one, so a permutation or a multiplier always goes deeper. */
#ifndef SABER_STACK_H
#define SABER_STACK_H

#include "types.h"

#if defined(__has_feature)
#define SABER_HAS_FEATURE(name) __has_feature(name)
#else
#define SABER_HAS_FEATURE(name) 0
#endif

#if SABER_HAS_FEATURE(safe_stack)
#error \
    "SafeStack would keep secrets on a second stack, which is not wiped: compile saber without it"
#elif defined(__hppa__)
#error "This stack grows up, so saber cannot wipe its secrets from it"
#endif

/* Where the caller's frame ends. The call also keeps its locals out of any red zone. */
uintptr_t saber_end_of_frame(void);

/* SABER_UNSEEN_BYTES is what a function may write below its saber_stack_pointer. */
#if defined(__GNUC__) && !defined(__clang__) && \
    (defined(__arm__) || defined(__aarch64__) || defined(__riscv) || defined(__x86_64__))
#if defined(__x86_64__)
enum { SABER_UNSEEN_BYTES = 128 }; /* the ABI's red zone */
#else
enum { SABER_UNSEEN_BYTES = 0 };
#endif

/* gcc sees this use of sp, and keeps it behind the prologue. clang promises no such thing. */
SABER_INLINE uintptr_t saber_stack_pointer(void) {
    register uintptr_t sp __asm__("sp");
    uintptr_t copy;

    __asm__ volatile("" : "=r"(copy) : "0"(sp));
    return copy;
}
#else
#if defined(__GNUC__)
enum { SABER_UNSEEN_BYTES = 16 }; /* two registers that saber_end_of_frame itself saves */
#else
enum { SABER_UNSEEN_BYTES = 1024 }; /* a margin for helpers, since inlining cannot be forced */
#endif
#define saber_stack_pointer saber_end_of_frame
#endif

SABER_INLINE void saber_reset_mark(saber_watermark *mark) {
    mark->lowest = UINTPTR_MAX;
}

/* Counts this frame, and further bytes for the assembly that it calls. */
SABER_INLINE void saber_mark_stack(saber_watermark *mark, size_t further_bytes) {
    const uintptr_t lowest = saber_stack_pointer() - SABER_UNSEEN_BYTES - further_bytes;

    if (lowest < mark->lowest) {
        mark->lowest = lowest;
    }
}

/* Zeroes all from the mark up to this frame. It calls nothing meanwhile, so no frame is in its way.
 * Valgrind reports any store below sp, so where it may run, sp is lowered first. */
SABER_INLINE void saber_wipe_stack(const saber_watermark *mark) {
    const uintptr_t top = saber_stack_pointer() & (0 - sizeof top);
    uintptr_t bottom = mark->lowest < top ? mark->lowest : top;

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__)) /* where alloca may divide */
#if UINTPTR_MAX > UINT32_MAX
#define SABER_SWAP_SP "xchg %0, {%%rsp|rsp}\n\t"
#else
#define SABER_SWAP_SP "xchg %0, {%%esp|esp}\n\t"
#endif
    uintptr_t other_sp = bottom, size = top - bottom;
    __asm__ volatile(SABER_SWAP_SP "rep stosb\n\t" SABER_SWAP_SP
                     : "+&r"(other_sp), "+D"(bottom), "+c"(size)
                     : "a"(0)
                     : "memory");
#else
    typedef uintptr_t SABER_MAY_ALIAS native_word;
    volatile native_word *word = (void *)top; /* NOLINT(performance-no-int-to-ptr) */

    /* A sanitizer would object to stores around the block. */
#if defined(__GNUC__) && defined(__unix__) && !defined(__SANITIZE_ADDRESS__) &&  \
    !defined(__SANITIZE_HWADDRESS__) && !SABER_HAS_FEATURE(address_sanitizer) && \
    !SABER_HAS_FEATURE(hwaddress_sanitizer) && !SABER_HAS_FEATURE(memtag_stack)
    /* PowerPC's back chain lies at the new sp, and `top` may be a small frame below the old. */
    const size_t size = top - bottom + 2 * sizeof top + (size_t)8 * SABER_UNSEEN_BYTES;
    __asm__ volatile("" : : "r"(__builtin_alloca(size)) : "memory");
#endif
    while ((uintptr_t)word > bottom) { /* a loop of two stores takes a third less time */
        *--word = 0;
        *--word = 0;
    }
#endif
}

#endif
