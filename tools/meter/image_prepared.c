/* KIND=prepared: the prepared key stands for flash. */
#include <saber/prepared.h>

#include "image.h"

CONTEXT(SABER_WORK_LEN);

enum { PREPARED_BYTES = EXPAND(SABER_PREPARED_PK_BYTES, SET) };

int bench_prepare(uint8_t *prepared, const uint8_t *pk) {
    return (int)saber_prepare_pk(&ctx, prepared, PREPARED_BYTES, pk, PK_BYTES);
}

int bench_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *prepared, const uint8_t *coins) {
    return (int)saber_encaps_prepared(&ctx, ct, CT_BYTES, ss, prepared, PREPARED_BYTES, coins);
}
