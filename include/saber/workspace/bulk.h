/* Private to saber/bulk.h: the sizes of expanded keys, and what a batch adds to a workspace. */
#ifndef SABER_WORKSPACE_BULK_H
#define SABER_WORKSPACE_BULK_H

#include "saber/sizes.h"

/* An expanded key is a label, then pk and H(pk) or else sk, then tables. */
#define SABER_LABEL_BYTES_ 24
#define SABER_LABELLED_PK_(l, t, s, m) (SABER_LABEL_BYTES_ + SABER_PK_(l, t, s, m) + 32)
#define SABER_LABELLED_SK_(l, t, s, m) (SABER_LABEL_BYTES_ + SABER_SK_(l, t, s, m))

/* Without an engine the one table is the packed matrix, and a batch is a loop. */
#define SABER_PACKED_MATRIX_(l) ((size_t)416 * (l) * (l))
#define SABER_SERIAL_EXPANDED_PK_(l, t, s, m) \
    (SABER_LABELLED_PK_(l, t, s, m) + SABER_PACKED_MATRIX_(l))
#define SABER_SERIAL_EXPANDED_SK_(l, t, s, m) \
    (SABER_LABELLED_SK_(l, t, s, m) + SABER_PACKED_MATRIX_(l))
#define SABER_SERIAL_BATCH_EXTRA_(l, t, s, m) 0

/* A profile with an engine defines SABER_ENGINE_name_ as `~, ENGINE`, which displaces SERIAL. The
 * workspace is named so that an unknown profile does not compile. */
#define SABER_BULK_(profile, set, size)   \
    (0 * SABER_WORK_BYTES(profile, set) + \
     (size_t)SABER_SET_##set##_(SABER_FORMULA_(size, SABER_ENGINE_##profile##_, SERIAL, ~)))
#define SABER_FORMULA_(...) SABER_NAME_FORMULA_(__VA_ARGS__)
#define SABER_NAME_FORMULA_(size, unused, engine, ...) SABER_##engine##_##size##_

#endif
