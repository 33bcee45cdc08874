/* Private to saber/workspace.h: what the profiles need on the Cortex-M4. */
#ifndef SABER_WORKSPACE_ARMV7EM_H
#define SABER_WORKSPACE_ARMV7EM_H

#define SABER_WORK_fast_ SABER_WORK_portable_fast_
#define SABER_WORK_small_ SABER_WORK_portable_small_
#define SABER_WORK_tiny_(l, t, s, m) SABER_NEEDS_(l, m, 1304, 1432, 1560, 2912)

/* Here the Saber+ paper's multiplier keeps each prepared secret in 256 bytes less. */
#undef SABER_STRATEGY1_
#undef SABER_STRATEGY2_
#undef SABER_STRATEGY3_
#define SABER_STRATEGY1_(l, t, s, m) SABER_NEEDS_(l, m, 2824, 2952, 3080, 4432)
#define SABER_STRATEGY2_(l, t, s, m) SABER_NEEDS_(l, m, 3336, 4104, 4872, 4432)
#define SABER_STRATEGY3_(l, t, s, m) \
    ((m) == SABER_INDEXED_ ? 2864 + 512 * (l) : SABER_STRATEGY1_(l, t, s, m))

#endif
