/* A complete NTT modulo 2^25 - 2^12 + 1 with three-multiply Barrett butterflies. The prime exceeds
 * twice any sum of products, so a row is summed in the NTT domain and inverted once.
 *
 * The eight layers run as passes of 2, 3 and 3. After the first, the four quarters of a polynomial
 * are independent. A back end supplies the passes, and gets three multipliers from them.
 * tools/gen/portable/barrett.py derives the constants and the bounds.
 */
#ifndef SABER_BARRETT_H
#define SABER_BARRETT_H

#include "bytes.h"
#include "mul/generated/barrett_constants.h"
#include "source.h"

enum { SABER_QUARTER_BYTES = 4 * SABER_CHUNK, SABER_RESIDUES_BYTES = 4 * SABER_N };

typedef void saber_barrett_pass(saber_residue *quarter, const int32_t *twiddles,
                                saber_watermark *mark);
typedef void saber_barrett_product(saber_residue *sum, const saber_residue *quarter,
                                   const saber_residue *other, const int32_t *twiddles,
                                   saber_watermark *mark);

typedef struct {
    /* Layers 1 and 2. The public operand starts as halfwords in the upper half of each quarter.
     * The secret also takes the factor that makes the inverse come out right. */
    void (*spread_public)(saber_residue *poly, saber_watermark *mark);
    void (*spread_secret)(saber_residue *poly, const saber_nibbles *s, saber_watermark *mark);
    void (*spread_secret_quarter)(saber_residue *quarter, const saber_nibbles *s, size_t index,
                                  saber_watermark *mark);
    /* Layers 3 to 5; then 6 to 8, alone or with a pointwise product that sets or adds to a sum. */
    saber_barrett_pass *middle, *tail;
    saber_barrett_product *tail_set, *tail_add;
    /* Their inverses. `gather` undoes layers 2 and 1 and leaves the prime's residues behind. */
    void (*untail)(saber_residue *out, const saber_residue *quarter, const int32_t *twiddles,
                   saber_watermark *mark);
    saber_barrett_pass *unmiddle;
    void (*gather_set)(saber_coef *out, const saber_residue *poly, saber_watermark *mark);
    void (*gather_add)(saber_coef *out, const saber_residue *poly, saber_watermark *mark);
    /* For each quarter, 7 twiddles of the middle pass and 56 of the tail, of 1 or 2 words each. */
    const int32_t *table;
    size_t twiddle_words;
    size_t assembly_frame; /* of passes that do not mark the stack themselves */
} saber_barrett;

SABER_INLINE const int32_t *saber_barrett_middle_twiddles(const saber_barrett *ntt,
                                                          size_t quarter) {
    return ntt->table + quarter * 63 * ntt->twiddle_words;
}

SABER_INLINE const int32_t *saber_barrett_tail_twiddles(const saber_barrett *ntt, size_t quarter) {
    return saber_barrett_middle_twiddles(ntt, quarter) + 7 * ntt->twiddle_words;
}

SABER_INLINE void saber_barrett_finish_forward(const saber_barrett *ntt, saber_residue *poly,
                                               saber_watermark *mark) {
    saber_mark_stack(mark, ntt->assembly_frame);
    for (size_t k = 0; k < SABER_CHUNKS; k++, poly += SABER_CHUNK) {
        ntt->middle(poly, saber_barrett_middle_twiddles(ntt, k), mark);
        ntt->tail(poly, saber_barrett_tail_twiddles(ntt, k), mark);
    }
}

/* Leaves a in the scratch, two layers transformed. */
SABER_INLINE void saber_barrett_read(const saber_barrett *ntt, const saber_product *product) {
    uint8_t *quarter = product->scratch;
    for (size_t k = 0; k < SABER_CHUNKS; k++, quarter += SABER_QUARTER_BYTES) {
        saber_read_chunk(product, (void *)(quarter + SABER_CHUNK_BYTES), quarter);
    }
    saber_mark_stack(product->mark, ntt->assembly_frame);
    ntt->spread_public(product->scratch, product->mark);
}

/* Takes a through its last six layers and multiplies it by a prepared secret. */
SABER_INLINE void saber_barrett_times_prepared(const saber_barrett *ntt, saber_residue *sum,
                                               const saber_product *product,
                                               saber_barrett_product *tail) {
    saber_residue *a = product->scratch;
    const saber_residue *s = product->secret;
    saber_mark_stack(product->mark, ntt->assembly_frame);
    for (size_t k = 0, at = 0; k < SABER_CHUNKS; k++, at += SABER_CHUNK) {
        ntt->middle(a + at, saber_barrett_middle_twiddles(ntt, k), product->mark);
        tail(sum + at, a + at, s + at, saber_barrett_tail_twiddles(ntt, k), product->mark);
    }
}

/* As above, for a secret in nibbles, which is transformed a quarter at a time. */
SABER_INLINE void saber_barrett_times_nibbles(const saber_barrett *ntt,
                                              const saber_product *product) {
    saber_residue *sum = product->sum, *a = product->scratch, *s = a + SABER_N;
    saber_barrett_product *tail = product->first ? ntt->tail_set : ntt->tail_add;

    saber_mark_stack(product->mark, ntt->assembly_frame);
    for (size_t k = 0, at = 0; k < SABER_CHUNKS; k++, at += SABER_CHUNK) {
        ntt->middle(a + at, saber_barrett_middle_twiddles(ntt, k), product->mark);
        ntt->tail(a + at, saber_barrett_tail_twiddles(ntt, k), product->mark);
        ntt->spread_secret_quarter(s, product->secret, k, product->mark);
        ntt->middle(s, saber_barrett_middle_twiddles(ntt, k), product->mark);
        tail(sum + at, s, a + at, saber_barrett_tail_twiddles(ntt, k), product->mark);
    }
}

/* Undoes layers 8 to 3. The inverse of a twiddle is minus its mirror image in the same layer. */
SABER_INLINE void saber_barrett_start_inverse(const saber_barrett *ntt, saber_residue *out,
                                              const saber_residue *in, saber_watermark *mark) {
    saber_mark_stack(mark, ntt->assembly_frame);
    for (size_t mirror = SABER_CHUNKS; mirror--; out += SABER_CHUNK, in += SABER_CHUNK) {
        ntt->untail(out, in, saber_barrett_tail_twiddles(ntt, mirror), mark);
        ntt->unmiddle(out, saber_barrett_middle_twiddles(ntt, mirror), mark);
    }
}

/* Defines, from the passes `ntt`:
 *   name          prepared secrets and sums in the NTT domain, for speed;
 *   name_rows     secrets in nibbles, for a schedule that must hold them all;
 *   name_columns  sums in 16 bits, for a schedule that must hold them all.
 * The functions that do the work are not inlined, to keep their frames from under the XOF. */
#define SABER_BARRETT_MULTIPLIERS(name, ntt)                                                     \
    static void name##_prepare(void *secret, const saber_nibbles *s, void *scratch,              \
                               saber_watermark *mark) {                                          \
        (void)scratch;                                                                           \
        (ntt).spread_secret(secret, s, mark);                                                    \
        saber_barrett_finish_forward(&(ntt), secret, mark);                                      \
    }                                                                                            \
    SABER_NOINLINE static void name##_read(const saber_product *product) {                       \
        saber_barrett_read(&(ntt), product);                                                     \
    }                                                                                            \
    static void name##_multiply(const saber_product *product) {                                  \
        name##_read(product);                                                                    \
        saber_barrett_times_prepared(&(ntt), product->sum, product,                              \
                                     product->first ? (ntt).tail_set : (ntt).tail_add);          \
    }                                                                                            \
    SABER_NOINLINE static void name##_times_nibbles(const saber_product *product) {              \
        saber_barrett_times_nibbles(&(ntt), product);                                            \
    }                                                                                            \
    static void name##_rows_multiply(const saber_product *product) {                             \
        name##_read(product);                                                                    \
        name##_times_nibbles(product);                                                           \
    }                                                                                            \
    static void name##_finish(void *sum, void *scratch, saber_watermark *mark) {                 \
        saber_barrett_start_inverse(&(ntt), scratch, sum, mark);                                 \
        (ntt).gather_set(sum, scratch, mark);                                                    \
    }                                                                                            \
    SABER_NOINLINE static void name##_times_and_invert(const saber_product *product) {           \
        saber_barrett_times_prepared(&(ntt), product->scratch, product, (ntt).tail_set);         \
        saber_barrett_start_inverse(&(ntt), product->scratch, product->scratch, product->mark);  \
        (product->first ? (ntt).gather_set : (ntt).gather_add)(product->sum, product->scratch,   \
                                                               product->mark);                   \
    }                                                                                            \
    static void name##_columns_multiply(const saber_product *product) {                          \
        name##_read(product);                                                                    \
        name##_times_and_invert(product);                                                        \
    }                                                                                            \
    const saber_multiplier name = {.prepare = name##_prepare,                                    \
                                   .multiply = name##_multiply,                                  \
                                   .finish = name##_finish,                                      \
                                   SABER_SIZES_OF(name)};                                        \
    const saber_multiplier name##_rows = {                                                       \
        .multiply = name##_rows_multiply, .finish = name##_finish, SABER_SIZES_OF(name##_rows)}; \
    const saber_multiplier name##_columns = {.prepare = name##_prepare,                          \
                                             .multiply = name##_columns_multiply,                \
                                             SABER_SIZES_OF(name##_columns)}

#endif
