/* What the Cortex-M0 uses in place of the portable kernels; profiles.c lists the choices. */
#ifndef SABER_ARMV6M_NATIVE_H
#define SABER_ARMV6M_NATIVE_H

#endif
