/* A complete NTT modulo 2^25 - 2^14 + 1, with Barrett's multiplication by constants. The prime
 * exceeds twice any sum of products, so a row is summed in the NTT domain and inverted once.
 *
 * The first pass splits a polynomial into four independent quarters. The middle pass and the tail
 * each split by eight: a twist by seven twiddles, then a DFT. A back end supplies the passes, and
 * gets four multipliers from them. tools/gen/portable/barrett.py derives the constants and bounds.
 */
#ifndef SABER_BARRETT_H
#define SABER_BARRETT_H

#include "mul/generated/barrett_constants.h"
#include "share_kernels.h"

typedef void saber_barrett_pass(saber_residue *poly, const int32_t *twiddles,
                                saber_watermark *mark);
/* Sets the sum if `first`, and else adds to it. */
typedef void saber_barrett_product(saber_residue *sum, const saber_residue *a,
                                   const saber_residue *s, const int32_t *twiddles, bool first,
                                   saber_watermark *mark);

typedef struct {
    /* The first pass. In the scratch, each quarter of a starts with its packed chunk. The secret
     * also takes the factor that makes the inverse come out right. */
    void (*spread_public)(const saber_product *product);
    void (*spread_secret)(saber_residue *poly, const saber_nibbles *s, saber_watermark *mark);
    /* The first and middle passes, for one quarter alone. */
    void (*secret_quarter)(saber_residue *quarter, const saber_nibbles *s, size_t index,
                           saber_watermark *mark);
    saber_barrett_pass *middle, *tail;
    /* A pointwise product after the tail of a, or after the tails of a quarter of a and of s.
     * SABER_BARRETT_SMALL never adds with the former, and SABER_BARRETT_FAST has no use for the
     * latter. */
    saber_barrett_product *tail_product, *both_tails;
    /* The inverses take the twiddles of the last block and walk back: a block is inverted with
     * those of its mirror image. `gather` undoes the first pass and leaves the prime behind. */
    void (*untail)(saber_residue *out, const saber_residue *in, const int32_t *last_twiddles,
                   saber_watermark *mark);
    saber_barrett_pass *unmiddle;
    void (*gather)(saber_coef *out, const saber_residue *poly, bool first, saber_watermark *mark);
    /* Seven twiddles, of 1 or 2 words each, for each quarter and then for each block of eight. */
    const int32_t *table;
    size_t twiddle_words;
    size_t assembly_frame; /* of passes that do not mark the stack themselves */
} saber_barrett;

SABER_INLINE const int32_t *saber_barrett_tail_twiddles(const saber_barrett *ntt, size_t block) {
    return ntt->table + (SABER_CHUNKS + block) * 7 * ntt->twiddle_words;
}

SABER_INLINE void saber_barrett_after_spread(const saber_barrett *ntt, saber_residue *poly,
                                             saber_watermark *mark) {
    saber_mark_stack(mark, ntt->assembly_frame);
    ntt->middle(poly, ntt->table, mark);
    ntt->tail(poly, saber_barrett_tail_twiddles(ntt, 0), mark);
}

SABER_INLINE void saber_barrett_prepare(const saber_barrett *ntt, saber_residue *poly,
                                        const saber_nibbles *s, saber_watermark *mark) {
    ntt->spread_secret(poly, s, mark);
    saber_barrett_after_spread(ntt, poly, mark);
}

SABER_INLINE void saber_barrett_read(const saber_product *product) {
    saber_residue *const poly = product->scratch;
    for (size_t at = 0; at < SABER_N; at += SABER_CHUNK) {
        saber_source_read(product->source, (uint8_t *)(poly + at), product->width);
    }
}

SABER_INLINE void saber_barrett_up_to_tail(const saber_barrett *ntt, const saber_product *product) {
    saber_mark_stack(product->mark, ntt->assembly_frame);
    ntt->spread_public(product);
    ntt->middle(product->scratch, ntt->table, product->mark);
}

SABER_INLINE void saber_barrett_times_prepared(const saber_barrett *ntt, saber_residue *sum,
                                               const saber_product *product, bool first) {
    saber_barrett_up_to_tail(ntt, product);
    ntt->tail_product(sum, product->scratch, product->secret, saber_barrett_tail_twiddles(ntt, 0),
                      first, product->mark);
}

/* As above, for a secret in nibbles, which is transformed a quarter at a time. */
SABER_INLINE void saber_barrett_times_nibbles(const saber_barrett *ntt,
                                              const saber_product *product) {
    saber_residue *sum = product->sum, *a = product->scratch, *s = a + SABER_N;

    saber_barrett_up_to_tail(ntt, product);
    for (size_t k = 0, at = 0; k < SABER_CHUNKS; k++, at += SABER_CHUNK) {
        ntt->secret_quarter(s, product->secret, k, product->mark);
        ntt->both_tails(sum + at, a + at, s, saber_barrett_tail_twiddles(ntt, 8 * k),
                        product->first, product->mark);
    }
}

SABER_INLINE void saber_barrett_up_to_gather(const saber_barrett *ntt, saber_residue *out,
                                             const saber_residue *in, saber_watermark *mark) {
    saber_mark_stack(mark, ntt->assembly_frame);
    ntt->untail(out, in, saber_barrett_tail_twiddles(ntt, SABER_N / 8 - 1), mark);
    ntt->unmiddle(out, ntt->table + ntt->twiddle_words * 7 * (SABER_CHUNKS - 1), mark);
}

SABER_INLINE void saber_barrett_invert(const saber_barrett *ntt, saber_coef *out,
                                       const saber_residue *in, saber_residue *scratch, bool first,
                                       saber_watermark *mark) {
    saber_barrett_up_to_gather(ntt, scratch, in, mark);
    ntt->gather(out, scratch, first, mark);
}

SABER_INLINE void saber_barrett_times_and_invert(const saber_barrett *ntt,
                                                 const saber_product *product) {
    saber_residue *const poly = product->scratch;

    saber_barrett_times_prepared(ntt, poly, product, true);
    saber_barrett_invert(ntt, product->sum, poly, poly, product->first, product->mark);
}

/* Each macro below defines multipliers from the passes `ntt`. The functions that do the work are
 * not inlined, to keep their frames from under the XOF. */
#define SABER_BARRETT_ENDS(name, ntt)                                               \
    static void name##_prepare(void *secret, const saber_nibbles *s, void *scratch, \
                               saber_watermark *mark) {                             \
        (void)scratch;                                                              \
        saber_barrett_prepare(&(ntt), secret, s, mark);                             \
    }                                                                               \
    static void name##_finish(void *sum, void *scratch, saber_watermark *mark) {    \
        saber_barrett_invert(&(ntt), sum, sum, scratch, true, mark);                \
    }

#define SABER_BARRETT_MULTIPLY(name, work)                                 \
    SABER_NOINLINE static void name##_work(const saber_product *product) { \
        work;                                                              \
    }                                                                      \
    static void name##_multiply(const saber_product *product) {            \
        saber_barrett_read(product);                                       \
        name##_work(product);                                              \
    }

/* `name` has prepared secrets and sums in the NTT domain. */
#define SABER_BARRETT_FAST(name, ntt)                                                      \
    SABER_BARRETT_ENDS(name, ntt)                                                          \
    SABER_BARRETT_MULTIPLY(                                                                \
        name, saber_barrett_times_prepared(&(ntt), product->sum, product, product->first)) \
    const saber_multiplier name = {.prepare = name##_prepare,                              \
                                   .multiply = name##_multiply,                            \
                                   .finish = name##_finish,                                \
                                   SABER_SIZES_OF(name)}

/* For schedules that must hold them all, `name_rows` keeps its secrets in nibbles, and
 * `name_columns` its sums in 16 bits. */
#define SABER_BARRETT_SMALL(name, ntt)                                                      \
    SABER_BARRETT_ENDS(name##_small, ntt)                                                   \
    SABER_BARRETT_MULTIPLY(name##_rows, saber_barrett_times_nibbles(&(ntt), product))       \
    SABER_BARRETT_MULTIPLY(name##_columns, saber_barrett_times_and_invert(&(ntt), product)) \
    const saber_multiplier name##_rows = {.multiply = name##_rows_multiply,                 \
                                          .finish = name##_small_finish,                    \
                                          SABER_SIZES_OF(name##_rows)};                     \
    const saber_multiplier name##_columns = {.prepare = name##_small_prepare,               \
                                             .multiply = name##_columns_multiply,           \
                                             SABER_SIZES_OF(name##_columns)}

/* What a share needs beside the passes, in C for every back end: its own first and last pass, and
 * a product with a public operand that is transformed already. */
void saber_barrett_spread_share(saber_residue *share, saber_watermark *mark);
void saber_barrett_times_share(const saber_product *product);
void saber_barrett_gather_share(saber_coef *out, const saber_residue *poly, saber_watermark *mark);

#define SABER_BARRETT_SHARES(name, ntt)                                                          \
    static void name##_prepare(saber_residue *share, void *scratch, saber_watermark *mark) {     \
        (void)scratch;                                                                           \
        saber_barrett_spread_share(share, mark);                                                 \
        saber_barrett_after_spread(&(ntt), share, mark);                                         \
    }                                                                                            \
    static void name##_read(const saber_product *product) {                                      \
        saber_barrett_read(product);                                                             \
        (ntt).spread_public(product);                                                            \
        saber_barrett_after_spread(&(ntt), product->scratch, product->mark);                     \
    }                                                                                            \
    static void name##_finish(void *sum, void *scratch, saber_watermark *mark) {                 \
        saber_barrett_up_to_gather(&(ntt), scratch, sum, mark);                                  \
        saber_barrett_gather_share(sum, scratch, mark);                                          \
    }                                                                                            \
    const saber_share_multiplier name = {name##_prepare, name##_read, saber_barrett_times_share, \
                                         name##_finish}

#endif
