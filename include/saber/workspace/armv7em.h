/* Private to saber/workspace.h: what fast, small and tiny need on the Cortex-M4. */
#ifndef SABER_WORKSPACE_ARMV7EM_H
#define SABER_WORKSPACE_ARMV7EM_H

#define SABER_WORK_fast_ SABER_WORK_portable_fast_
#define SABER_WORK_small_ SABER_WORK_portable_small_
#define SABER_WORK_tiny_ SABER_WORK_portable_tiny_

#endif
