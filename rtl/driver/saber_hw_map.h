/* The register map. */
#include "generated/saber_hw_map.h"
