/* The encryption of kem/pke.c. Each result is left in the group's `poly`. */
#include "wide/wide.h"

#if defined(SABER_WIDE)
#include "bytes.h"
#include "kem/expand.h"
#include "kem/rounding.h"
#include "wide/pke.h"

static void transform_packed(saber_group *group, saber_spectrum *out, const uint8_t *in,
                             unsigned width) {
    group->kernels->unpack(&group->poly, in, width, group->hasher.mark);
    saber_assert_coefs(&group->poly, SABER_N, -(1 << (width - 1)), (1 << (width - 1)) - 1);
    group->kernels->transform(out, &group->poly, group->hasher.mark);
}

static void transform_row(saber_group *group, saber_spectrum *out, size_t way, size_t i,
                          bool transposed) {
    const saber_params *const params = &group->params;

    saber_assert(!(transposed && group->packed_matrix)); /* KeyGen has no prepared key */
    for (size_t j = 0; j < params->rank; j++) {
        const size_t entry =
            transposed ? saber_entry_in_stream(params, j, i) : saber_entry_in_stream(params, i, j);
        const uint8_t *const packed =
            group->packed_matrix
                ? group->packed_matrix + (i * params->rank + j) * SABER_Q_POLY_BYTES
                : saber_packed_entry(group, way, entry);
        transform_packed(group, out + j, packed, SABER_Q_BITS);
    }
}

/* b or b'. The kernel's overrun falls on seedA or on cm. */
static void transform_vector(saber_group *group, saber_spectrum *out, const uint8_t *in) {
    for (size_t j = 0; j < group->params.rank; j++) {
        transform_packed(group, out + j, in + j * SABER_P_POLY_BYTES, SABER_P_BITS);
    }
}

static void prepare_secret(saber_group *group, saber_prepared *out) {
    saber_assert_coefs(&group->poly, SABER_N, -SABER_SECRET_LIMIT(group->params.rank),
                       SABER_SECRET_LIMIT(group->params.rank));
    group->kernels->prepare(out, &group->poly, group->hasher.mark);
}

static void multiply(saber_group *group, const saber_spectrum *row, const saber_prepared *secret) {
    group->kernels->inner_product(&group->poly, row, secret, group->params.rank, group->row,
                                  group->hasher.mark);
}

static void put_rounded(saber_group *group, saber_sink *sink, saber_rounding rounding) {
    group->kernels->pack(group->packed, &group->poly, rounding.width, rounding.shift,
                         rounding.addend, group->hasher.mark);
    sink->put(sink, group->packed, (size_t)rounding.width * (SABER_N / 8));
}

/* Subtracts m or cm from the top of ten bits. The copy gives the kernel room for its overrun. */
static void subtract_fields(saber_group *group, const uint8_t *in, unsigned width) {
    saber_copy(group->packed, in, (size_t)width * (SABER_N / 8));
    group->kernels->unpack(&group->other, group->packed, width, group->hasher.mark);
    group->kernels->subtract(&group->poly, &group->other, SABER_P_BITS - width, group->hasher.mark);
}

/* Prepares a way's secret; and packs it into a key, unless that is null. */
static void sample_secret(saber_group *group, size_t way, bool gapped, saber_sink *key) {
    const unsigned rank = group->params.rank, mu = group->params.mu;
    const uint8_t *in = saber_secret_stream(group, way);

    for (unsigned j = 0; j < rank; j++) {
        for (size_t half = 0; half < 2; half++, in += (size_t)mu * (SABER_N / 16)) {
            const unsigned chunk = j * SABER_CHUNKS + (half ? SABER_CHUNKS / 2 : 0);
            in += gapped ? saber_gap_before(rank, chunk) * SABER_LANE_BYTES : 0;
            group->kernels->sample_half(group->poly.v + half * SABER_POLY_VECTORS / 2, in, mu,
                                        group->hasher.mark);
        }
        prepare_secret(group, group->secret + j);
        if (key) {
            put_rounded(group, key, (saber_rounding){group->params.secret_bits, 0, 0});
        }
    }
}

/* Prepares a key's secret, and gives zero if and only if it is in range. */
static uint32_t load_secret(saber_group *group, saber_prepared *out, const uint8_t *s) {
    const unsigned width = group->params.secret_bits;
    uint32_t out_of_range = 0;

    for (size_t j = 0; j < group->params.rank; j++) {
        group->kernels->unpack(&group->poly, s + j * width * (SABER_N / 8), width,
                               group->hasher.mark);
        out_of_range |=
            group->kernels->check_range(&group->poly, group->params.mu / 2U, group->hasher.mark);
        prepare_secret(group, out + j);
    }
    return out_of_range;
}

void saber_wide_pke_keygen(saber_group *group, size_t way, saber_sink *b, saber_sink *s) {
    sample_secret(group, way, group->params.gapped_keygen, s);
    for (size_t i = 0; i < group->params.rank; i++) {
        transform_row(group, group->row, way, i, true);
        multiply(group, group->row, group->secret);
        put_rounded(group, b, SABER_ROUNDING_OF_B);
    }
}

/* An expanded key's tables are the spectra of A, row after row, and of b; then s, prepared. */
void saber_wide_encrypt(saber_group *group, size_t way, saber_sink *ct, const uint8_t *pk,
                        const uint8_t *tables, const uint8_t m[SABER_SEED_BYTES]) {
    const saber_spectrum *const stored = group->packed_matrix ? NULL : (const void *)tables;
    const size_t rank = group->params.rank;

    sample_secret(group, way, group->params.gapped_encrypt, NULL);
    for (size_t i = 0; i < rank; i++) {
        if (!stored) {
            transform_row(group, group->row, way, i, false);
        }
        multiply(group, stored ? stored + i * rank : group->row, group->secret);
        put_rounded(group, ct, SABER_ROUNDING_OF_B);
    }
    if (!stored) {
        transform_vector(group, group->row, pk);
    }
    multiply(group, stored ? stored + rank * rank : group->row, group->secret);
    subtract_fields(group, m, 1);
    put_rounded(group, ct, saber_rounding_of_cm(&group->params));
}

uint32_t saber_wide_decrypt(saber_group *group, uint8_t m[SABER_SEED_BYTES], const uint8_t *ct,
                            const uint8_t *s, const uint8_t *tables) {
    const saber_params *const params = &group->params;
    const uint32_t out_of_range = tables ? 0 : load_secret(group, group->secret, s);
    saber_writer message = saber_write_to(m);

    transform_vector(group, group->row, ct);
    multiply(group, group->row,
             tables ? (const void *)(tables + saber_wide_tables_bytes(params, false))
                    : (const void *)group->secret);
    subtract_fields(group, ct + saber_b_size(params), params->t_bits);
    put_rounded(group, &message.sink, saber_rounding_of_m(params));
    return out_of_range;
}

SABER_NOINLINE saber_status saber_wide_expand_key(saber_call *call, const saber_expand_job *job) {
    saber_group *const group = saber_start_group(call);
    const saber_params *const params = &call->params;
    saber_spectrum *row = (void *)job->tables;

    saber_queue_matrix(group, 0, job->pk + saber_b_size(params));
    if (!job->sk) {
        saber_hasher_queue(&group->hasher,
                           saber_task_h(job->pk_hash, job->pk, saber_pk_size(params)));
    }
    saber_hasher_drain(&group->hasher);
    for (size_t i = 0; i < params->rank; i++, row += params->rank) {
        transform_row(group, row, 0, i, false);
    }
    transform_vector(group, row, job->pk);
    return saber_error_if(job->sk ? load_secret(group, (void *)(row + params->rank), job->sk) : 0,
                          SABER_ERROR_KEY_RANGE);
}
#endif
