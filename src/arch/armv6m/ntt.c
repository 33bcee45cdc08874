/* Multipliers over an NTT modulo two 14-bit primes. tools/gen/m0/ntt.py derives the bounds.
 *
 * A transformed polynomial is 256 halfwords for each prime. A prepared secret lies in [q, 2 q), as
 * the modular product needs, and a sum of products in [0, 4 q). */
#include "types.h"

#if defined(SABER_ARCH_ARMV6M)
#include "arch/armv6m/generated/frames.h"
#include "arch/armv6m/generated/ntt_constants.h"
#include "arch/armv6m/generated/share_constants.h"
#include "arch/armv6m/generated/whole_ntt_constants.h"
#include "share_kernels.h"

enum { PRIMES = 2, EIGHTH = SABER_N / 8 };

/* out = NTT(in) * factors, both in bit-reversed order, in 1 KB of stack. out may be in. The factors
 * of a product are a prepared secret, and saber_m0_ntt_add_product adds to out. */
typedef void whole_transform(saber_coef *out, const saber_coef *in, const void *factors,
                             const saber_m0_whole_plan *plan);
whole_transform saber_m0_ntt_first_product, saber_m0_ntt_add_product, saber_m0_ntt_times_table;
void saber_m0_ntt_spread_secret(saber_coef *out, const saber_nibbles *s);

/* out += the quarter of that which the plan selects. Here a secret is in nibbles. */
typedef void quarter_transform(saber_coef *out, const void *in, const saber_coef *factors,
                               const saber_m0_plan *plan);
quarter_transform saber_m0_ntt_quarter, saber_m0_ntt_quarter_secret;

void saber_m0_ntt_fill(saber_coef *out, uint32_t value, size_t quarters);
void saber_m0_ntt_scatter13(saber_coef *out, const void *packed);
void saber_m0_ntt_scatter10(saber_coef *out, const void *packed);

/* Each takes an eighth of the residues to its coefficients, which end at `last`. */
void saber_m0_ntt_add_first(saber_coef *last, const saber_coef *first);
void saber_m0_ntt_add_second(saber_coef *last, const saber_coef *second);
void saber_m0_ntt_combine(saber_coef *last, const saber_coef *first, const saber_coef *second);

static const saber_m0_prime *const primes_end = saber_m0_primes + PRIMES;
static const uint8_t reversed[8] = {0, 4, 2, 6, 1, 5, 3, 7};

/* The inverse leaves its coefficients backwards, as well as in bit-reversed order. */
SABER_INLINE saber_coef *last_of_eighth(saber_coef *sum, size_t eighth) {
    return sum + SABER_N - 1 - reversed[eighth];
}

/* Leaves a, unsigned and in bit-reversed order, at the start of the scratch. */
SABER_INLINE void read_public(const saber_product *product) {
    saber_coef *a = product->scratch;
    for (size_t k = 0; k < SABER_CHUNKS; k++) {
        saber_source_read(product->source, (void *)(a + SABER_N), product->width);
        (product->width == SABER_Q_BITS ? saber_m0_ntt_scatter13
                                        : saber_m0_ntt_scatter10)(a + reversed[2 * k], a + SABER_N);
    }
}

/* The second prime's residues carry its q, so that their top bits select a multiple of both. */
SABER_INLINE void combine(saber_coef *sum, const saber_coef *first, const saber_coef *second) {
    for (size_t k = 0, at = 0; at < SABER_N; k++, at += EIGHTH) {
        saber_m0_ntt_combine(last_of_eighth(sum, k), first + at, second + at);
    }
}

#define ASSERT_PREPARED(s, count, q) saber_assert_coefs(s, count, q, 2 * (q)-1)
#define ASSERT_SUM(sum, q) saber_assert_coefs(sum, SABER_N, 0, ((q)-1) * SABER_MAX_RANK)

/* For speed: secrets and sums stay transformed. */

static void prepare(void *secret, const saber_nibbles *s, void *scratch, saber_watermark *mark) {
    saber_coef *out = secret;

    saber_mark_stack(mark, saber_m0_ntt_times_table_frame);
    saber_m0_ntt_spread_secret(scratch, s);
    for (size_t i = 0; i < PRIMES; i++, out += SABER_N) {
        const saber_m0_whole_prime *const prime = &saber_m0_whole_primes[i];
        saber_m0_ntt_times_table(out, scratch, prime->twist, &prime->secret);
    }
}

static void multiply(const saber_product *product) {
    saber_mark_stack(product->mark, SABER_ARMV6M_WHOLE_NTT_FRAME);
    read_public(product);
    for (size_t i = 0; i < PRIMES; i++) {
        saber_coef *const sum = (saber_coef *)product->sum + i * SABER_N;
        const saber_coef *const s = (const saber_coef *)product->secret + i * SABER_N;

        ASSERT_PREPARED(s, SABER_N, i ? SABER_M0_Q2 : SABER_M0_Q1);
        (product->first ? saber_m0_ntt_first_product : saber_m0_ntt_add_product)(
            sum, product->scratch, s, &saber_m0_whole_primes[i].product);
        ASSERT_SUM(sum, i ? SABER_M0_Q2 : SABER_M0_Q1);
    }
}

/* Leaves the first prime's residues in the scratch, and the second's where they were. */
SABER_INLINE void invert(void *sum, void *scratch, saber_watermark *mark) {
    const saber_m0_whole_prime *const primes = saber_m0_whole_primes;
    saber_coef *const second = (saber_coef *)sum + SABER_N;

    saber_mark_stack(mark, saber_m0_ntt_times_table_frame);
    saber_m0_ntt_times_table(scratch, sum, primes[0].untwist, &primes[0].inverse);
    saber_m0_ntt_times_table(second, second, primes[1].untwist, &primes[1].inverse);
}

static void finish(void *sum, void *scratch, saber_watermark *mark) {
    invert(sum, scratch, mark);
    combine(sum, scratch, (saber_coef *)sum + SABER_N);
}

const saber_multiplier saber_m0_ntt = {
    .prepare = prepare, .multiply = multiply, .finish = finish, SABER_SIZES_OF(saber_m0_ntt)};

/* For shares: the same transforms, between the ends of tools/gen/m0/shares.py. */

void saber_m0_share_reduce(saber_coef *out, const saber_residue *share, const uint32_t *prime);
typedef void share_product(saber_coef *sum, const saber_coef *a, const saber_coef *share,
                           const uint32_t *prime);
share_product saber_m0_share_first_product, saber_m0_share_add_product;
void saber_m0_share_fractions(const saber_coef *first, const saber_coef *second, saber_coef *out);

static void prepare_share(saber_residue *share, void *scratch, saber_watermark *mark) {
    saber_coef *const reduced = scratch;

    saber_mark_stack(mark, saber_m0_ntt_times_table_frame);
    for (size_t i = 0; i < PRIMES; i++) {
        saber_m0_share_reduce(reduced + i * SABER_N, share, saber_m0_share_primes[i]);
    }
    for (size_t i = 0; i < PRIMES; i++) {
        const saber_m0_whole_prime *const prime = &saber_m0_whole_primes[i];
        saber_m0_ntt_times_table((saber_coef *)share + i * SABER_N, reduced + i * SABER_N,
                                 prime->twist, &prime->secret);
    }
}

/* A fraction divides the product by q1 q2, which modulo 2^13 is 2^11 + 1. So a takes that factor.
 */
static void read_for_shares(const saber_product *product) {
    saber_coef *const a = product->scratch;

    saber_mark_stack(product->mark, SABER_ARMV6M_WHOLE_NTT_FRAME);
    read_public(product);
    if (product->width == SABER_Q_BITS) {
        for (saber_word *two = (void *)a; two != (void *)(a + SABER_N);) {
            SABER_UNROLL
            for (size_t i = 0; i < 8; i++, two++) {
                *two = (*two + ((*two & 0x00030003) << 11)) & 0x1FFF1FFF;
            }
        }
    }
    for (size_t i = PRIMES; i--;) { /* the first prime's overwrites a */
        saber_m0_ntt_first_product(a + i * SABER_N, a, saber_m0_share_factor,
                                   &saber_m0_whole_primes[i].product);
    }
}

static void multiply_share(const saber_product *product) {
    saber_mark_stack(product->mark, SABER_ARMV6M_SHARES_FRAME);
    for (size_t i = 0, at = 0; i < PRIMES; i++, at += SABER_N) {
        (product->first ? saber_m0_share_first_product : saber_m0_share_add_product)(
            (saber_coef *)product->sum + at, (saber_coef *)product->scratch + at,
            (const saber_coef *)product->secret + at, saber_m0_share_primes[i]);
    }
}

static void finish_share(void *sum, void *scratch, saber_watermark *mark) {
    invert(sum, scratch, mark);
    saber_m0_share_fractions(scratch, (saber_coef *)sum + SABER_N, sum);
}

const saber_share_multiplier saber_m0_shares = {prepare_share, read_for_shares, multiply_share,
                                                finish_share};

/* For memory: a quarter at a time. */

SABER_INLINE void transform_secret(saber_coef *out, const saber_nibbles *s,
                                   const saber_m0_prime *prime, size_t quarter) {
    saber_m0_ntt_fill(out, prime->quarter->q, 1);
    saber_m0_ntt_quarter_secret(out, s, prime->twist + quarter * SABER_CHUNK,
                                prime->secret + quarter);
    ASSERT_PREPARED(out, SABER_CHUNK, (int32_t)prime->quarter->q);
}

static void by_quarters(saber_coef *out, const saber_coef *in, const saber_coef *factors,
                        const saber_m0_prime *prime, saber_watermark *mark) {
    saber_mark_stack(mark, saber_m0_ntt_quarter_frame);
    ASSERT_SUM(in, (int32_t)prime->quarter->q);
    for (size_t k = 0, at = 0; k < SABER_CHUNKS; k++, at += SABER_CHUNK) {
        saber_m0_ntt_quarter(out + at, in, factors + at, prime->quarter + k);
    }
}

SABER_INLINE void start_sum(const saber_product *product, size_t quarters) {
    if (product->first) {
        saber_m0_ntt_fill(product->sum, 0, quarters);
    }
}

/* For a schedule that holds all the secrets: they stay in nibbles. */

SABER_NOINLINE static void times_nibbles(const saber_product *product) {
    saber_coef *sum = product->sum, *a = product->scratch, *s = a + SABER_N;

    saber_mark_stack(product->mark, saber_m0_ntt_quarter_frame);
    for (const saber_m0_prime *prime = saber_m0_primes; prime != primes_end; prime++) {
        for (size_t k = 0; k < SABER_CHUNKS; k++, sum += SABER_CHUNK) {
            transform_secret(s, product->secret, prime, k);
            saber_m0_ntt_quarter(sum, a, s, prime->quarter + k);
        }
    }
}

static void rows_multiply(const saber_product *product) {
    read_public(product);
    start_sum(product, PRIMES * SABER_CHUNKS);
    times_nibbles(product);
}

static void rows_finish(void *sum, void *scratch, saber_watermark *mark) {
    saber_coef *const first = (saber_coef *)sum + SABER_N, *const second = scratch;

    saber_m0_ntt_fill(second, SABER_M0_Q2, SABER_CHUNKS);
    by_quarters(second, first, saber_m0_primes[1].untwist, &saber_m0_primes[1], mark);
    saber_m0_ntt_fill(first, 0, SABER_CHUNKS);
    by_quarters(first, sum, saber_m0_primes[0].untwist, &saber_m0_primes[0], mark);
    combine(sum, first, second);
}

const saber_multiplier saber_m0_ntt_rows = {
    .multiply = rows_multiply, .finish = rows_finish, SABER_SIZES_OF(saber_m0_ntt_rows)};

/* For a schedule that holds all the sums: they stay as coefficients, and each prime's share of a
 * product is added on its own. The three spare bits of a coefficient carry the top of the first
 * residue to the second, which is enough to find the multiple of both primes. */

SABER_NOINLINE static void times_prepared(const saber_product *product) {
    saber_coef *a = product->scratch, *transformed = a + SABER_N;
    const saber_coef *s = product->secret;
    _Alignas(4) saber_coef residues[SABER_CHUNK];

    saber_mark_stack(product->mark, saber_m0_ntt_quarter_frame);
    for (const saber_m0_prime *prime = saber_m0_primes; prime != primes_end; prime++) {
        const bool second = prime != saber_m0_primes;
        void (*const add_share)(saber_coef *, const saber_coef *) =
            second ? saber_m0_ntt_add_second : saber_m0_ntt_add_first;

        saber_m0_ntt_fill(transformed, 0, SABER_CHUNKS);
        by_quarters(transformed, a, s + second * SABER_N, prime, product->mark);
        for (size_t k = 0; k < SABER_CHUNKS; k++) {
            saber_m0_ntt_fill(residues, second * prime->quarter->q, 1);
            saber_m0_ntt_quarter(residues, transformed, prime->untwist + k * SABER_CHUNK,
                                 prime->quarter + k);
            add_share(last_of_eighth(product->sum, 2 * k), residues);
            add_share(last_of_eighth(product->sum, 2 * k + 1), residues + EIGHTH);
        }
    }
}

static void columns_prepare(void *secret, const saber_nibbles *s, void *scratch,
                            saber_watermark *mark) {
    saber_coef *out = secret;

    saber_mark_stack(mark, saber_m0_ntt_quarter_secret_frame);
    (void)scratch;
    for (const saber_m0_prime *prime = saber_m0_primes; prime != primes_end; prime++) {
        for (size_t k = 0; k < SABER_CHUNKS; k++, out += SABER_CHUNK) {
            transform_secret(out, s, prime, k);
        }
    }
}

static void columns_multiply(const saber_product *product) {
    read_public(product);
    start_sum(product, SABER_CHUNKS);
    times_prepared(product);
}

const saber_multiplier saber_m0_ntt_columns = {
    .prepare = columns_prepare, .multiply = columns_multiply, SABER_SIZES_OF(saber_m0_ntt_columns)};
#endif
