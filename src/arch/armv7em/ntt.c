/* Four multipliers from the passes in ntt.S and shares.S. docs/kernels/cortex-m4.md has the design,
 * and tools/gen/m4/ntt_constants.py the bounds. */
#include "types.h"

#if defined(SABER_ARCH_ARMV7EM)
#include "arch/armv7em/generated/frames.h"
#include "arch/armv7em/generated/ntt_tables.h"
#include "share_kernels.h"

enum { QUARTER_BYTES = 4 * SABER_CHUNK, RESIDUES_BYTES = 4 * SABER_N };

/* Layers 1 and 2, from packed fields. Those of 13 bits lie at the end of each quarter. */
void saber_m4_spread_13(saber_residue *poly, const uint8_t *packed);
void saber_m4_spread_10(saber_residue *poly, const uint8_t *packed);
void saber_m4_spread_secret(saber_residue *poly, const saber_nibbles *s);
void saber_m4_spread_second_half(saber_residue *half, const saber_nibbles *s);
void saber_m4_spread_quarter(saber_residue *quarter, const saber_nibbles *s,
                             const int32_t *factors);

/* Layers 3 and 4, and 5 and 6: a block for each row of twiddles from first up to end. */
typedef void sweep(saber_residue *poly, const void *first, const void *end);
sweep saber_m4_middle, saber_m4_tail;

/* The tail of a, then products modulo x^4 - root that set or add to a sum. With four arguments it
 * can be a tail call, which matters for the deepest frame of all. */
typedef struct {
    const int32_t *first, *last;
} span;
typedef void tail_product(saber_residue *sum, const saber_residue *a, const saber_residue *s,
                          const span *twiddles);
tail_product saber_m4_tail_set, saber_m4_tail_add;
tail_product saber_m4_tails_set, saber_m4_tails_add; /* the tail of s as well, in place */

/* The tails of a and b, and then a = a s + b t. They lie in the order b, a, s, t. */
void saber_m4_two_products(saber_residue *b, const void *first, const void *end);

/* The inverse: three layers, which spoil their input; two; and one that leaves the prime behind. */
void saber_m4_inverse_first(saber_residue *out, saber_residue *in);
sweep saber_m4_inverse_second;
typedef void gatherer(saber_coef *out, const saber_residue *poly, const void *twiddles);
gatherer saber_m4_gather_set, saber_m4_gather_add;

#define MIDDLES saber_m4_middle_twiddles
#define TAILS saber_m4_tail_twiddles

static const span whole = {TAILS[0], TAILS[15]};

static void prepare(void *secret, const saber_nibbles *s, void *scratch, saber_watermark *mark) {
    saber_mark_stack(mark, SABER_ARMV7EM_NTT_FRAME);
    (void)scratch;
    saber_m4_spread_secret(secret, s);
    saber_m4_middle(secret, MIDDLES, MIDDLES + 4);
    saber_m4_tail(secret, TAILS, TAILS + 16);
}

/* Leaves the next public operand in a, four layers transformed. */
SABER_INLINE void read_public(const saber_product *product, saber_residue *a) {
    enum { PACKED_AT = QUARTER_BYTES - SABER_Q_BITS * SABER_LANE_BYTES };

    if (product->width == SABER_Q_BITS) {
        for (size_t at = PACKED_AT; at < RESIDUES_BYTES; at += QUARTER_BYTES) {
            saber_source_read(product->source, (uint8_t *)a + at, SABER_Q_BITS);
        }
        saber_m4_spread_13(a, (uint8_t *)a + PACKED_AT);
    } else { /* b and b' lie in memory */
        saber_m4_spread_10(
            a, saber_source_view(product->source, NULL, SABER_P_POLY_BYTES / SABER_LANE_BYTES));
    }
    saber_m4_middle(a, MIDDLES, MIDDLES + 4);
}

SABER_INLINE void invert(saber_coef *out, saber_residue *in, void *scratch, gatherer *gather,
                         const void *twiddles) {
    saber_m4_inverse_first(scratch, in);
    saber_m4_inverse_second(scratch, saber_m4_inverse_twiddles, saber_m4_inverse_twiddles + 8);
    gather(out, scratch, twiddles);
}

static void finish(void *sum, void *scratch, saber_watermark *mark) {
    saber_mark_stack(mark, SABER_ARMV7EM_NTT_FRAME);
    invert(sum, sum, scratch, saber_m4_gather_set, saber_m4_gather_twiddles);
}

static void multiply(const saber_product *product) {
    read_public(product, product->scratch);
    saber_mark_stack(product->mark, SABER_ARMV7EM_NTT_FRAME);
    (product->first ? saber_m4_tail_set : saber_m4_tail_add)(product->sum, product->scratch,
                                                             product->secret, &whole);
}

static void multiply_two(const saber_product *product) {
    read_public(product, product->sum);
    read_public(product, product->scratch);
    saber_mark_stack(product->mark, SABER_ARMV7EM_NTT_FRAME);
    saber_m4_two_products(product->scratch, TAILS, TAILS + 16);
}

/* Where the secret is held as nibbles, a lies a quarter into the scratch. That leaves room for a
 * quarter of the secret's transform, and for a half once the start of a is spent. */
enum { PARTS = 3 };
static const span parts[PARTS] = {
    {TAILS[0], TAILS[3]}, {TAILS[4], TAILS[7]}, {TAILS[8], TAILS[15]}};

_Static_assert(saber_m4_spread_quarter_frame <= saber_m4_middle_frame &&
                   saber_m4_spread_second_half_frame <= saber_m4_middle_frame,
               "the deepest of the three is marked");

/* Not inlined, to keep its frame from under the XOF and the products. */
SABER_NOINLINE static void transform_secret_part(const saber_product *product, size_t k) {
    const size_t end = k < 2 ? k + 1 : SABER_CHUNKS;
    saber_residue *const s = product->scratch;

    saber_mark_stack(product->mark, saber_m4_middle_frame);
    if (k < 2) {
        saber_m4_spread_quarter(s, product->secret, saber_m4_secret_factors[k]);
    } else {
        saber_m4_spread_second_half(s, product->secret);
    }
    saber_m4_middle(s, MIDDLES + k, MIDDLES + end);
}

static void multiply_nibbles(const saber_product *product) {
    read_public(product, (saber_residue *)product->scratch + SABER_CHUNK);
    saber_mark_stack(product->mark, SABER_ARMV7EM_NTT_FRAME);
    for (size_t k = 0; k < PARTS; k++) {
        transform_secret_part(product, k);
        saber_residue *const s = product->scratch;
        (product->first ? saber_m4_tails_set
                        : saber_m4_tails_add)((saber_residue *)product->sum + k * SABER_CHUNK,
                                              s + (k + 1) * SABER_CHUNK, s, &parts[k]);
    }
}

static void multiply_and_invert(const saber_product *product) {
    read_public(product, product->scratch);
    saber_mark_stack(product->mark, SABER_ARMV7EM_NTT_FRAME);
    saber_m4_tail_set(product->scratch, product->scratch, product->secret, &whole);
    invert(product->sum, product->scratch, product->scratch,
           product->first ? saber_m4_gather_set : saber_m4_gather_add, saber_m4_gather_twiddles);
}

const saber_multiplier saber_m4_ntt = {.prepare = prepare,
                                       .multiply = multiply,
                                       .multiply_two = multiply_two,
                                       .finish = finish,
                                       SABER_SIZES_OF(saber_m4_ntt)};

const saber_multiplier saber_m4_ntt_rows = {
    .multiply = multiply_nibbles, .finish = finish, SABER_SIZES_OF(saber_m4_ntt_rows)};

const saber_multiplier saber_m4_ntt_columns = {
    .prepare = prepare, .multiply = multiply_and_invert, SABER_SIZES_OF(saber_m4_ntt_columns)};

/* For shares: layers 1 and 2 of whole words; a tail that leaves them no larger than a secret; the
 * products with an a that has had its tail; and the last layer. */
sweep saber_m4_head, saber_m4_tail_reduced;
tail_product saber_m4_products_set, saber_m4_products_add;
gatherer saber_m4_gather_fractions;

_Static_assert((int)SABER_ARMV7EM_SHARES_FRAME <= (int)SABER_ARMV7EM_NTT_FRAME, "one mark serves");

static void prepare_share(saber_residue *share, void *scratch, saber_watermark *mark) {
    saber_mark_stack(mark, SABER_ARMV7EM_NTT_FRAME);
    (void)scratch;
    saber_m4_head(share, saber_m4_head_twiddles, saber_m4_head_twiddles + 4);
    saber_m4_middle(share, MIDDLES, MIDDLES + 4);
    saber_m4_tail_reduced(share, TAILS, TAILS + 16);
}

static void read_for_shares(const saber_product *product) {
    read_public(product, product->scratch);
    saber_mark_stack(product->mark, SABER_ARMV7EM_NTT_FRAME);
    saber_m4_tail(product->scratch, TAILS, TAILS + 16);
}

static void multiply_share(const saber_product *product) {
    saber_mark_stack(product->mark, SABER_ARMV7EM_NTT_FRAME);
    (product->first ? saber_m4_products_set : saber_m4_products_add)(product->sum, product->scratch,
                                                                     product->secret, &whole);
}

static void finish_share(void *sum, void *scratch, saber_watermark *mark) {
    saber_mark_stack(mark, SABER_ARMV7EM_NTT_FRAME);
    invert(sum, sum, scratch, saber_m4_gather_fractions, saber_m4_fraction_twiddles);
}

const saber_share_multiplier saber_m4_shares = {prepare_share, read_for_shares, multiply_share,
                                                finish_share};
#endif
