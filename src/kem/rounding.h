/* From products to packed fields. Every kind of call rounds by these three descriptions. */
#ifndef SABER_ROUNDING_H
#define SABER_ROUNDING_H

#include "kem/call.h"
#include "kem/sink.h"

/* A coefficient x becomes ((x + addend) >> shift) mod 2^width. */
typedef struct {
    _Alignas(4) uint8_t width;
    uint8_t shift;
    uint16_t addend;
} saber_rounding;

enum { SABER_H1 = 1 << (SABER_Q_BITS - SABER_P_BITS - 1) };

#define SABER_ROUNDING_OF_B ((saber_rounding){SABER_P_BITS, SABER_Q_BITS - SABER_P_BITS, SABER_H1})

SABER_INLINE saber_rounding saber_rounding_of_cm(const saber_params *params) {
    return (saber_rounding){params->t_bits, (uint8_t)(SABER_P_BITS - params->t_bits),
                            params->cm_rounding};
}

SABER_INLINE saber_rounding saber_rounding_of_m(const saber_params *params) {
    const unsigned h2 = 256 - (1U << (SABER_P_BITS - 1 - params->t_bits)) + params->cm_rounding;
    return (saber_rounding){1, SABER_P_BITS - 1, (uint16_t)h2};
}

/* Rounds and packs a polynomial, in place, and puts it in the sink. */
void saber_put_rounded(saber_call *call, saber_sink *sink, saber_coef *poly,
                       saber_rounding rounding);

/* v -= 512 m, modulo 1024 */
void saber_subtract_message(saber_coef *v, const uint8_t m[SABER_SEED_BYTES]);

/* m = (v - 2^(10 - t) cm + h2) >> 9. If cm lies in memory, a word before it must be readable, as b'
 * is. `temp` has SABER_CHUNK_BYTES. */
void saber_recover_message(const saber_params *params, uint8_t m[SABER_SEED_BYTES],
                           const saber_coef *v, saber_source *cm, uint8_t *temp,
                           saber_watermark *mark);

#endif
