#ifndef PROOFS_STAND_INS_H
#define PROOFS_STAND_INS_H

#include "kernels.h"

/* The same schedule and sizes, with stand-ins for the kernels. */
const saber_profile *with_stand_ins(const saber_profile *real);

#endif
