/* What the Cortex-M4 uses in place of the portable kernels; profiles.c lists the choices. */
#ifndef SABER_ARMV7EM_NATIVE_H
#define SABER_ARMV7EM_NATIVE_H

#endif
