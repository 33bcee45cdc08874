/* Private to saber/workspace.h: what fast, small and tiny need on the Cortex-M0. */
#ifndef SABER_WORKSPACE_ARMV6M_H
#define SABER_WORKSPACE_ARMV6M_H

#define SABER_WORK_fast_(l, t, s, m) SABER_NEEDS_(l, m, 4280, 4976, 6000, 6328)
#define SABER_WORK_small_(l, t, s, m) SABER_NEEDS_(l, m, 2640, 2640, 2640, 4688)
#define SABER_WORK_tiny_(l, t, s, m) SABER_NEEDS_(l, m, 1160, 1288, 1416, 2768)

#endif
