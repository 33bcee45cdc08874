/* Private to saber/workspace.h: what fast, small and tiny need on RV32IM. */
#ifndef SABER_WORKSPACE_RV32_H
#define SABER_WORKSPACE_RV32_H

#define SABER_WORK_fast_ SABER_WORK_portable_fast_
#define SABER_WORK_small_ SABER_WORK_portable_small_
#define SABER_WORK_tiny_ SABER_WORK_portable_tiny_

#endif
