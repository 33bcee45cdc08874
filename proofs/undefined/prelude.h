/* Read before every file. It stands for src/stack.h, which measures and wipes the stack outside all
 * objects: that has no meaning in C, and test_residue.py checks it on the machine code. */
#ifndef SABER_STACK_H
#define SABER_STACK_H

#include "types.h"

#define saber_reset_mark(mark) ((mark)->lowest = 0)
#define saber_mark_stack(mark, further_bytes) ((void)(further_bytes), saber_reset_mark(mark))
#define saber_wipe_stack(mark) ((void)(mark))

#endif
