/* Binds the steps of Nussbaumer's multiplication. Each half and group has routines of its own. */
#include "types.h"

#if defined(SABER_ARCH_ARMV6M)
#include "arch/armv6m/generated/frames.h"
#include "mul/nussbaumer.h"

#define STEP(name) saber_m0_nussbaumer_##name
#define HALVES(name) STEP(name##0), STEP(name##1)
#define GROUPS(name)                                                                         \
    HALVES(name), STEP(name##2), STEP(name##3), STEP(name##4), STEP(name##5), STEP(name##6), \
        STEP(name##7)

saber_nussbaumer_split HALVES(split);
saber_nussbaumer_layers GROUPS(evaluate), GROUPS(interpolate);
saber_nussbaumer_product STEP(blocks);
saber_nussbaumer_merge HALVES(merge);

static const saber_nussbaumer steps = {{HALVES(split)}, {GROUPS(evaluate)},
                                       STEP(blocks),    {GROUPS(interpolate)},
                                       {HALVES(merge)}, SABER_ARMV6M_NUSSBAUMER_FRAME};

SABER_NUSSBAUMER_MULTIPLIER(saber_m0_nussbaumer, steps);
#endif
