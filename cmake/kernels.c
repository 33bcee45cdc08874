/* For kernels.cmake, which reads the compiler's messages. */
#include "kernels.h"

#pragma message("saber kernels: " SABER_BACK_END)
