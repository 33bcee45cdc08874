/* Three multipliers from the passes in ntt.S. docs/kernels/cortex-m4.md has the design, and
 * tools/gen/m4/ntt_constants.py the bounds. */
#include "types.h"

#if defined(SABER_ARCH_ARMV7EM)
#include "arch/armv7em/generated/frames.h"
#include "arch/armv7em/generated/ntt_tables.h"
#include "source.h"

enum { QUARTER_BYTES = 4 * SABER_CHUNK, RESIDUES_BYTES = 4 * SABER_N };

/* Layers 1 and 2, from packed fields. Those of 13 bits lie at the end of each quarter. */
void saber_m4_spread_13(saber_residue *poly, const uint8_t *packed);
void saber_m4_spread_10(saber_residue *poly, const uint8_t *packed);
void saber_m4_spread_secret(saber_residue *poly, const saber_nibbles *s);
void saber_m4_spread_quarter(saber_residue *quarter, const saber_nibbles *s,
                             const int32_t *factors);

/* Layers 3 and 4, 5 and 6, and their inverses: a block for each row of twiddles from first to last.
 * The inverses run down the rows, since a twiddle's inverse is minus its mirror image. */
typedef void sweep(saber_residue *out, const saber_residue *in, const int32_t *first,
                   const int32_t *last);
sweep saber_m4_middle, saber_m4_tail, saber_m4_untail, saber_m4_unmiddle;

/* The tail of a, then products modulo x^4 - root that set or add to a sum. With four arguments it
 * can be a tail call, which matters for the deepest frame of all. */
typedef struct {
    const int32_t *first, *last;
} span;
typedef void tail_product(saber_residue *sum, const saber_residue *a, const saber_residue *s,
                          const span *twiddles);
tail_product saber_m4_tail_set, saber_m4_tail_add;

/* Undoes layers 2 and 1, and leaves the prime's residues behind. */
void saber_m4_gather_set(saber_coef *out, const saber_residue *poly);
void saber_m4_gather_add(saber_coef *out, const saber_residue *poly);

#define MIDDLES saber_m4_middle_twiddles
#define TAILS saber_m4_tail_twiddles

static const span whole = {TAILS[0], TAILS[15]};
static const span quarters[SABER_CHUNKS] = {
    {TAILS[0], TAILS[3]}, {TAILS[4], TAILS[7]}, {TAILS[8], TAILS[11]}, {TAILS[12], TAILS[15]}};

static void prepare(void *secret, const saber_nibbles *s, void *scratch, saber_watermark *mark) {
    saber_mark_stack(mark, SABER_ARMV7EM_NTT_FRAME);
    (void)scratch;
    saber_m4_spread_secret(secret, s);
    saber_m4_middle(secret, secret, MIDDLES[0], MIDDLES[3]);
    saber_m4_tail(secret, secret, TAILS[0], TAILS[15]);
}

/* Leaves a in the scratch, four layers transformed. */
SABER_INLINE void read_public(const saber_product *product) {
    enum { PACKED_AT = QUARTER_BYTES - SABER_Q_BITS * SABER_LANE_BYTES };

    if (product->width == SABER_Q_BITS) {
        for (size_t at = PACKED_AT; at < RESIDUES_BYTES; at += QUARTER_BYTES) {
            saber_source_read(product->source, (uint8_t *)product->scratch + at, SABER_Q_BITS);
        }
        saber_m4_spread_13(product->scratch, (uint8_t *)product->scratch + PACKED_AT);
    } else { /* b and b' lie in memory */
        saber_m4_spread_10(
            product->scratch,
            saber_source_view(product->source, NULL, SABER_P_POLY_BYTES / SABER_LANE_BYTES));
    }
    saber_m4_middle(product->scratch, product->scratch, MIDDLES[0], MIDDLES[3]);
}

SABER_INLINE tail_product *onto_sum(const saber_product *product) {
    return product->first ? saber_m4_tail_set : saber_m4_tail_add;
}

SABER_INLINE void start_inverse(saber_residue *out, const saber_residue *in) {
    saber_m4_untail(out, in, TAILS[15], TAILS[0]);
    saber_m4_unmiddle(out, out, MIDDLES[3], MIDDLES[0]);
}

static void finish(void *sum, void *scratch, saber_watermark *mark) {
    saber_mark_stack(mark, SABER_ARMV7EM_NTT_FRAME);
    start_inverse(scratch, sum);
    saber_m4_gather_set(sum, scratch);
}

static void multiply(const saber_product *product) {
    read_public(product);
    saber_mark_stack(product->mark, SABER_ARMV7EM_NTT_FRAME);
    onto_sum(product)(product->sum, product->scratch, product->secret, &whole);
}

/* Not inlined, to keep its frame from under the XOF and the products. */
SABER_NOINLINE static void transform_secret_quarter(const saber_product *product, size_t k) {
    saber_residue *const s = (saber_residue *)product->scratch + SABER_N;

    saber_mark_stack(product->mark, saber_m4_tail_frame);
    saber_m4_spread_quarter(s, product->secret, saber_m4_secret_factors[k]);
    saber_m4_middle(s, s, MIDDLES[k], MIDDLES[k]);
    saber_m4_tail(s, s, quarters[k].first, quarters[k].last);
}

static void multiply_nibbles(const saber_product *product) {
    read_public(product);
    saber_mark_stack(product->mark, SABER_ARMV7EM_NTT_FRAME);
    for (size_t k = 0; k < SABER_CHUNKS; k++) {
        transform_secret_quarter(product, k);
        saber_residue *const a = product->scratch;
        onto_sum(product)((saber_residue *)product->sum + k * SABER_CHUNK, a + k * SABER_CHUNK,
                          a + SABER_N, &quarters[k]);
    }
}

static void multiply_and_invert(const saber_product *product) {
    read_public(product);
    saber_mark_stack(product->mark, SABER_ARMV7EM_NTT_FRAME);
    saber_m4_tail_set(product->scratch, product->scratch, product->secret, &whole);
    start_inverse(product->scratch, product->scratch);
    (product->first ? saber_m4_gather_set : saber_m4_gather_add)(product->sum, product->scratch);
}

const saber_multiplier saber_m4_ntt = {
    .prepare = prepare, .multiply = multiply, .finish = finish, SABER_SIZES_OF(saber_m4_ntt)};

const saber_multiplier saber_m4_ntt_rows = {
    .multiply = multiply_nibbles, .finish = finish, SABER_SIZES_OF(saber_m4_ntt_rows)};

const saber_multiplier saber_m4_ntt_columns = {
    .prepare = prepare, .multiply = multiply_and_invert, SABER_SIZES_OF(saber_m4_ntt_columns)};
#endif
