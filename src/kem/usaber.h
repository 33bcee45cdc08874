/* What the uSaber sets name in their details. */
#ifndef SABER_USABER_H
#define SABER_USABER_H

#include "kem/expand.h"

saber_reader saber_read_doubled_matrix;
extern const saber_secret_codec saber_uniform_secret;

#endif
