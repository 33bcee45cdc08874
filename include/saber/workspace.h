/* Kept for programs that name it: saber/sizes.h has the sizes. */
#include "saber/sizes.h"
