/* Multiplies A, and a public vector as one more row, by a secret vector, in the workspace.
 *
 * The caller writes each polynomial of the secret to its place and has it taken; then it asks for
 * each row of the result, in order. A comes as a stream, which dictates when the work is done:
 *   by rows:     the whole secret is held, and a row is computed when it is asked for;
 *   by columns:  every row's sum is held, and each secret meets its column as it is taken. */
#ifndef SABER_SCHEDULE_H
#define SABER_SCHEDULE_H

#include "kem/expand.h"

typedef enum {
    SABER_BY_COLUMNS,
    SABER_BY_ROWS_OF_NIBBLES,  /* the multiplier reads the secret as it is */
    SABER_BY_ROWS_PREPARING,   /* it is held as nibbles, and prepared for each product */
    SABER_BY_ROWS_OF_PREPARED, /* it is held prepared */
} saber_order;

typedef struct {
    saber_matrix matrix;   /* Decrypt uses only its `call` */
    saber_product product; /* the one under way */
    const saber_multiplier *multiplier;
    saber_source *vector;           /* b or b'; null in KeyGen */
    const saber_keygen_job *lender; /* KeyGen lends its unwritten keys to hold sums; else null */
    uint8_t order;                  /* a saber_order */
    uint8_t matrix_position;        /* by columns: in the matrix's own XOF */
    uint16_t secret_size;           /* by rows: of a polynomial as it is held */
} saber_schedule;

/* Each begins a product: of transpose(A); of A and b; of b' alone. If A is stored, it is read from
 * there and not expanded from its seed. */
void saber_plan_keygen(saber_schedule *schedule, saber_call *call, const uint8_t *seed_a,
                       const saber_keygen_job *lender);
void saber_plan_encrypt(saber_schedule *schedule, saber_call *call, const uint8_t *seed_a,
                        const uint8_t *stored_a, saber_source *b);
void saber_plan_decrypt(saber_schedule *schedule, saber_call *call, saber_source *b_prime);

saber_nibbles *saber_place_for_secret(const saber_schedule *schedule, unsigned j);
void saber_take_secret(saber_schedule *schedule, unsigned j);

/* Row i of the result, modulo 2^13. The caller may overwrite it, and the next row does. */
saber_coef *saber_row(saber_schedule *schedule, unsigned i);

/* The vector times the secret, modulo 2^10. It comes last. */
SABER_INLINE saber_coef *saber_inner_product(saber_schedule *schedule) {
    return saber_row(schedule, schedule->matrix.call->params.rank);
}

/* SABER_CHUNK_BYTES that are free between these calls. */
SABER_INLINE uint8_t *saber_temp(const saber_schedule *schedule) {
    return schedule->product.scratch;
}

/* The workspace that the three operations need. */
size_t saber_plain_work_bytes(const saber_params *params, const saber_profile *profile);

#endif
