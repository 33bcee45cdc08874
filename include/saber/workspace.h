/* Private to saber/sizes.h: what the profiles need.
 * A test holds each constant against saber_work_bytes, on every core. */
#ifndef SABER_WORKSPACE_H
#define SABER_WORKSPACE_H

#include "core.h"

#define SABER_PLAIN_ 0
#define SABER_PAIRED_ 1
#define SABER_INDEXED_ 2
#define SABER_TRANSPOSED_ 3

#define SABER_MAX_(a, b) ((a) > (b) ? (a) : (b))

/* The bytes that a profile needs at ranks 2, 3 and 4, with 80 more for a paired matrix; then those
 * for saber-r1, which must hold the whole of b' while it encrypts. */
#define SABER_NEEDS_(rank, matrix, two, three, four, transposed)                      \
    ((matrix) == SABER_TRANSPOSED_                                                    \
         ? (transposed)-32                                                            \
         : ((rank) == 2) * (two) + ((rank) == 3) * (three) + ((rank) == 4) * (four) + \
               ((matrix) == SABER_PAIRED_) * 80 - 32)

#define SABER_WORK_portable_fast_(l, t, s, m) SABER_NEEDS_(l, m, 4688, 5384, 6408, 6736)
#define SABER_WORK_portable_small_(l, t, s, m) SABER_NEEDS_(l, m, 2824, 2952, 3080, 4688)
#define SABER_WORK_portable_tiny_(l, t, s, m) SABER_NEEDS_(l, m, 1168, 1296, 1424, 2776)

#define SABER_STRATEGY1_(l, t, s, m) SABER_NEEDS_(l, m, 3080, 3208, 3336, 4688)
#define SABER_STRATEGY2_(l, t, s, m) SABER_NEEDS_(l, m, 3848, 4872, 5896, 4872)
#define SABER_STRATEGY3_(l, t, s, m) \
    ((m) == SABER_INDEXED_ ? 3120 + 512 * (l) : SABER_STRATEGY1_(l, t, s, m))
#define SABER_WORK_strategy1_ntt5_ SABER_STRATEGY1_
#define SABER_WORK_strategy1_ntt6_ SABER_STRATEGY1_
#define SABER_WORK_strategy1_ntt7_ SABER_STRATEGY1_
#define SABER_WORK_strategy1_ntt8_ SABER_STRATEGY1_
#define SABER_WORK_strategy2_ntt5_ SABER_STRATEGY2_
#define SABER_WORK_strategy2_ntt6_ SABER_STRATEGY2_
#define SABER_WORK_strategy2_ntt7_ SABER_STRATEGY2_
#define SABER_WORK_strategy2_ntt8_ SABER_STRATEGY2_
#define SABER_WORK_strategy3_ntt5_ SABER_STRATEGY3_
#define SABER_WORK_strategy3_ntt6_ SABER_STRATEGY3_
#define SABER_WORK_strategy3_ntt7_ SABER_STRATEGY3_
#define SABER_WORK_strategy3_ntt8_ SABER_STRATEGY3_

#define SABER_WORK_toom_classical_(l, t, s, m) SABER_NEEDS_(l, m, 5000, 5128, 5256, 6608)
#define SABER_WORK_toom_inplace_(l, t, s, m) SABER_NEEDS_(l, m, 4648, 4776, 4904, 6256)
#define SABER_WORK_karatsuba_inplace_(l, t, s, m) SABER_NEEDS_(l, m, 3240, 3368, 3496, 4848)

#if defined(SABER_ARCH_RV32)
#include "workspace/rv32.h"
#elif defined(SABER_ARCH_ARMV7EM)
#include "workspace/armv7em.h"
#elif defined(SABER_ARCH_ARMV6M)
#include "workspace/armv6m.h"
#elif defined(SABER_ARCH_AVX2)
#include "workspace/x86_64.h"
#else
#define SABER_WORK_fast_ SABER_WORK_portable_fast_
#define SABER_WORK_small_ SABER_WORK_portable_small_
#define SABER_WORK_tiny_ SABER_WORK_portable_tiny_
#endif

#endif
