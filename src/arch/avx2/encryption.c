/* The encryption of pke.c on whole polynomials. Only hashing gains from running in step, so once
 * their streams are ready the exchanges take turns with the arithmetic. */
#include "arch/avx2/group.h"
#include "kem/expand.h"
#include "kem/pke.h"

/* A paired matrix: where a pair's second entry begins, and the bytes that it carries to its end. */
enum { PAIR_STRIDE = 840, SECOND_ENTRY = 504, CARRIED = SECOND_ENTRY - SABER_CARRY_BYTES };

static uint8_t *secret_stream(const saber_group *group, size_t exchange) {
    return group->streams + exchange * SABER_AVX2_STREAMS_((size_t)group->params.rank);
}

static uint8_t *matrix_stream(const saber_group *group, size_t exchange) {
    return secret_stream(group, exchange) + SABER_AVX2_SECRET_STREAM_;
}

static saber_hash xof_of(uint8_t *out, size_t size, const uint8_t *seed, uint32_t suffix) {
    return saber_hash_of(out, size, seed, SABER_SEED_BYTES, SABER_XOF_RATE, suffix);
}

void saber_avx2_queue_matrices(saber_group *group, saber_inputs seeds) {
    const unsigned rank = group->params.rank, entries = rank * rank;
    const unsigned size = group->params.matrix == SABER_MATRIX_PAIRED
                              ? entries / 2 * PAIR_STRIDE + entries % 2 * SABER_Q_POLY_BYTES
                              : entries * SABER_Q_POLY_BYTES;

    for (size_t e = 0; e < group->count; e++, seeds.first += seeds.stride) {
        uint8_t *out = matrix_stream(group, e);
        if (group->params.matrix != SABER_MATRIX_INDEXED) {
            saber_hasher_queue(&group->desk->hasher,
                               xof_of(out, size, seeds.first, SABER_XOF_PLAIN));
            continue;
        }
        for (unsigned i = 0; i < rank; i++) {
            for (unsigned j = 0; j < rank; j++, out += SABER_Q_POLY_BYTES) {
                saber_hasher_queue(
                    &group->desk->hasher,
                    xof_of(out, SABER_Q_POLY_BYTES, seeds.first, SABER_XOF_INDEXED(i, j)));
            }
        }
    }
}

SABER_AVX2 static const uint8_t *packed_entry(const saber_group *group, size_t exchange,
                                              size_t position) {
    const uint8_t *const stream = matrix_stream(group, exchange);
    const uint8_t *const pair = stream + position / 2 * PAIR_STRIDE;
    uint8_t *const joined = group->desk->packed;

    if (group->params.matrix != SABER_MATRIX_PAIRED) {
        return stream + position * SABER_Q_POLY_BYTES;
    }
    if (position % 2 == 0) {
        return pair;
    }
    saber_copy_wide(joined, pair + SECOND_ENTRY, PAIR_STRIDE - SECOND_ENTRY);
    saber_copy_wide(joined + PAIR_STRIDE - SECOND_ENTRY, pair + CARRIED, SABER_CARRY_BYTES);
    return joined;
}

/* Row i of the matrix as Encrypt uses it, or else as key generation does. */
static void transform_row(const saber_group *group, saber_spectrum *out, size_t exchange, size_t i,
                          bool encrypting) {
    const size_t rank = group->params.rank;
    const bool transposed = encrypting == (group->params.matrix == SABER_MATRIX_TRANSPOSED);

    for (size_t j = 0; j < rank; j++) {
        const uint8_t *in = packed_entry(group, exchange, transposed ? j * rank + i : i * rank + j);
        saber_avx2_unpack(&group->desk->poly, in, SABER_Q_BITS);
        saber_avx2_transform(out + j, &group->desk->poly);
    }
}

/* b or b'. The overrun falls on the seed or on cm. */
static void transform_vector(const saber_group *group, saber_spectrum *out, const uint8_t *in) {
    for (size_t j = 0; j < group->params.rank; j++) {
        saber_avx2_unpack(&group->desk->poly, in + j * SABER_P_POLY_BYTES, SABER_P_BITS);
        saber_avx2_transform(out + j, &group->desk->poly);
    }
}

/* Into the desk's polynomial. */
static void multiply_row(const saber_group *group, const saber_spectrum *row,
                         const saber_prepared *secret) {
    saber_avx2_inner_product(&group->desk->poly, row, secret, group->params.rank, group->row);
}

/* Where a result goes: to `out`, or if that is null, to be compared with `expected`. */
typedef struct {
    uint8_t *out;
    const uint8_t *expected;
    uint32_t difference;
} destination;

SABER_AVX2 static void emit(saber_desk *desk, destination *to, unsigned width, unsigned shift,
                            unsigned addend) {
    const size_t size = (size_t)width * (SABER_N / 8);

    saber_avx2_pack(desk->packed, &desk->poly, width, shift, addend);
    if (to->out) {
        saber_copy_wide(to->out, desk->packed, size);
        to->out += size;
    } else {
        to->difference |= saber_difference(to->expected, desk->packed, size);
        to->expected += size;
    }
}

static void emit_rounded(saber_desk *desk, destination *to) {
    emit(desk, to, SABER_P_BITS, SABER_Q_BITS - SABER_P_BITS, SABER_H1);
}

static saber_hash secret_xof(const saber_group *group, size_t exchange, const uint8_t *seed) {
    /* With or without gaps, the secret ends in the last of four or five blocks. */
    const size_t blocks = group->params.rank == 2 ? 4 : 5;
    return xof_of(secret_stream(group, exchange), blocks * SABER_XOF_RATE * SABER_LANE_BYTES, seed,
                  SABER_XOF_PLAIN);
}

/* Prepares the exchange's secret, and packs it into a key if there is one. */
static void sample_vector(const saber_group *group, size_t exchange, bool gapped,
                          destination *key) {
    const unsigned rank = group->params.rank, mu = group->params.mu;
    const uint8_t *in = secret_stream(group, exchange);
    saber_poly *const s = &group->desk->poly;

    for (unsigned j = 0; j < rank; j++) {
        for (size_t half = 0; half < 2; half++, in += (size_t)mu * (SABER_N / 16)) {
            const unsigned chunk = j * SABER_CHUNKS + (half ? SABER_CHUNKS / 2 : 0);
            in += gapped ? saber_gap_before(rank, chunk) * SABER_LANE_BYTES : 0;
            saber_avx2_sample_half(s->v + half * SABER_POLY_VECTORS / 2, in, mu);
        }
        saber_avx2_prepare(group->secret + j, s);
        if (key) {
            emit(group->desk, key, group->params.secret_bits, 0, 0);
        }
    }
}

/* Gives zero if and only if the key is in range. If not, products wrap and nothing else happens. */
SABER_AVX2 static uint32_t load_vector(const saber_group *group, saber_prepared *out,
                                       const uint8_t *sk) {
    const unsigned width = group->params.secret_bits;
    saber_poly *const s = &group->desk->poly;
    __m256i largest = _mm256_setzero_si256();

    for (size_t j = 0; j < group->params.rank; j++) {
        saber_avx2_unpack(s, sk + j * width * (SABER_N / 8), width);
        saber_avx2_prepare(out + j, s);
        for (size_t i = 0; i < SABER_POLY_VECTORS; i++) {
            largest = _mm256_max_epi16(largest, _mm256_abs_epi16(s->v[i]));
        }
    }
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpgt_epi16(largest, saber_splat(group->params.mu / 2)));
}

/* Subtracts fields of `width` bits from the top of the ten of the desk's polynomial. */
SABER_AVX2 static void subtract_on_top(saber_desk *desk, const uint8_t *in, unsigned width) {
    saber_copy_wide(desk->packed, in, (size_t)width * (SABER_N / 8)); /* room for the overrun */
    saber_avx2_unpack(&desk->other, desk->packed, width);
    for (size_t i = 0; i < SABER_POLY_VECTORS; i++) {
        desk->poly.v[i] = _mm256_sub_epi16(
            desk->poly.v[i], _mm256_slli_epi16(desk->other.v[i], SABER_P_BITS - (int)width));
    }
}

static size_t ct_stride(const saber_params *params) {
    return saber_vector_bytes(params) + (size_t)params->t_bits * (SABER_N / 8);
}

void saber_avx2_keygen(void *state, uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    saber_group *group = state;
    saber_desk *desk = group->desk;
    const size_t pk_bytes = saber_vector_bytes(&group->params) + SABER_SEED_BYTES;
    const size_t sk_bytes = saber_secret_bytes(&group->params) + pk_bytes + SABER_PAIR_BYTES;

    for (size_t e = 0; e < group->count; e++, coins += SABER_KEYGEN_COINS_BYTES) {
        const saber_hash seed = xof_of(desk->pairs[e], SABER_SEED_BYTES, coins, SABER_XOF_PLAIN);
        saber_hasher_start(&desk->hasher, e, &seed);
        saber_hasher_queue(&desk->hasher, secret_xof(group, e, coins + SABER_SEED_BYTES));
    }
    saber_hasher_wait(&desk->hasher, group->count);
    saber_avx2_queue_matrices(group, SABER_FROM((uint8_t *)desk->pairs, SABER_PAIR_BYTES));
    saber_hasher_drain(&desk->hasher);

    for (size_t e = 0; e < group->count; e++) {
        destination s = {sk + e * sk_bytes, NULL, 0}, b = {pk + e * pk_bytes, NULL, 0};
        sample_vector(group, e, group->params.gapped_keygen, &s);
        for (size_t i = 0; i < group->params.rank; i++) {
            transform_row(group, group->row, e, i, false);
            multiply_row(group, group->row, group->secret);
            emit_rounded(desk, &b);
        }
    }
}

/* Row i of A, where b counts as the last row. */
static void transform_public(const saber_group *group, saber_spectrum *out, size_t exchange,
                             size_t i, const uint8_t *pk) {
    if (i < group->params.rank) {
        transform_row(group, out, exchange, i, true);
    } else {
        transform_vector(group, out, pk);
    }
}

void saber_avx2_encrypt(void *state, uint8_t *ct, const uint8_t *expected, saber_inputs pk,
                        uint8_t *messages) {
    const saber_group *group = state;
    const saber_spectrum *const stored = (const void *)group->tables;
    const unsigned rank = group->params.rank, t_bits = group->params.t_bits;
    saber_desk *desk = group->desk;
    destination to = {ct, expected, 0};

    for (size_t e = 0; e < group->count; e++) {
        const saber_hash stream = secret_xof(group, e, desk->pairs[e] + SABER_SEED_BYTES);
        saber_hasher_start(&desk->hasher, e, &stream);
    }
    saber_hasher_wait(&desk->hasher, group->count);
    saber_hasher_drain(&desk->hasher);

    for (size_t e = 0; e < group->count; e++) {
        to.difference = 0;
        sample_vector(group, e, group->params.gapped_encrypt, NULL);
        for (size_t i = 0; i <= rank; i++) {
            if (!stored) {
                transform_public(group, group->row, e, i, pk.first + e * pk.stride);
            }
            multiply_row(group, stored ? stored + i * rank : group->row, group->secret);
            if (i < rank) {
                emit_rounded(desk, &to);
            }
        }
        subtract_on_top(desk, messages + e * SABER_SEED_BYTES, 1);
        emit(desk, &to, t_bits, SABER_P_BITS - t_bits, group->params.cm_rounding);
        desk->faults[e] = to.difference;
    }
}

void saber_avx2_decrypt(void *state, uint8_t *messages, const uint8_t *ct, saber_inputs sk) {
    const saber_group *group = state;
    const saber_params *params = &group->params;
    const void *const secret = group->tables
                                   ? group->tables + SABER_AVX2_SPECTRA_((size_t)params->rank)
                                   : (const void *)group->secret;
    destination to = {messages, NULL, 0};

    for (size_t e = 0; e < group->count; e++, ct += ct_stride(params)) {
        group->desk->faults[e] =
            group->tables ? 0 : load_vector(group, group->secret, sk.first + e * sk.stride);
        transform_vector(group, group->row, ct);
        multiply_row(group, group->row, secret);
        subtract_on_top(group->desk, ct + saber_vector_bytes(params), params->t_bits);
        emit(group->desk, &to, 1, SABER_P_BITS - 1, saber_h2(params));
    }
}

void saber_avx2_make_tables(saber_group *group, uint8_t *tables, const uint8_t *pk,
                            const uint8_t *sk) {
    const size_t rank = group->params.rank;

    saber_avx2_queue_matrices(group, SABER_FROM(pk + saber_vector_bytes(&group->params), 0));
    saber_hasher_drain(&group->desk->hasher);
    for (size_t i = 0; i <= rank; i++) {
        transform_public(group, (saber_spectrum *)(void *)tables + i * rank, 0, i, pk);
    }
    if (sk) {
        load_vector(group, (void *)(tables + SABER_AVX2_SPECTRA_(rank)), sk);
    }
}
