/* Entry points to a profile's kernels. Every buffer comes from the test, at its exact size. */
#include "bytes.h"
#include "kem/expand.h"
#include "kem/pke.h"
#include "saber/profiles.h"
#include "share_kernels.h"

static saber_watermark unread_mark;

const saber_multiplier *probe_multiplier(const saber_profile *profile, bool by_columns) {
    return by_columns ? profile->by_columns : profile->by_rows;
}

void probe_multiplier_sizes(size_t sizes[3], const saber_multiplier *multiplier) {
    sizes[0] = multiplier->sum_bytes;
    sizes[1] = multiplier->secret_bytes;
    sizes[2] = multiplier->scratch_bytes;
}

/* Leaves in `sum` the inner product of `count` packed polynomials with as many secrets. */
void probe_inner_product(const saber_profile *profile, const saber_multiplier *multiplier,
                         void *sum, void *prepared, void *scratch, const uint8_t *a, unsigned width,
                         const saber_nibbles *s, unsigned count) {
    saber_source source = saber_from_memory(a);

    for (unsigned j = 0; j < count; j++, s += SABER_N / 8) {
        const saber_product product = {.sum = sum,
                                       .secret = multiplier->prepare ? prepared : s,
                                       .scratch = scratch,
                                       .source = &source,
                                       .unpack = profile->codec->unpack,
                                       .mark = &unread_mark,
                                       .width = (uint8_t)width,
                                       .first = j == 0};
        if (multiplier->prepare) {
            multiplier->prepare(prepared, s, scratch, &unread_mark);
        }
        multiplier->multiply(&product);
    }
    if (multiplier->finish) {
        multiplier->finish(sum, scratch, &unread_mark);
    }
}

/* The same, where the first two products go at once. `row` holds the scratch, the sum and the two
 * prepared secrets. Returns false if the multiplier cannot. */
bool probe_two_at_once(const saber_profile *profile, const saber_multiplier *multiplier,
                       uint8_t *row, const uint8_t *a, unsigned width, const saber_nibbles *s,
                       unsigned count) {
    uint8_t *const sum = row + multiplier->scratch_bytes, *const secret =
                                                              sum + multiplier->sum_bytes;
    saber_source source = saber_from_memory(a);
    const saber_product product = {
        sum, secret, row, &source, profile->codec->unpack, &unread_mark, (uint8_t)width, false};

    if (!multiplier->multiply_two) {
        return false;
    }
    multiplier->prepare(secret, s, row, &unread_mark);
    multiplier->prepare(secret + multiplier->secret_bytes, s + SABER_N / 8, row, &unread_mark);
    multiplier->multiply_two(&product);
    for (size_t j = 2; j < count; j++) {
        multiplier->prepare(secret, s + j * (SABER_N / 8), row, &unread_mark);
        multiplier->multiply(&product);
    }
    multiplier->finish(sum, row, &unread_mark);
    return true;
}

void probe_permute(const saber_profile *profile, uint8_t *out, const uint8_t *in,
                   saber_lane *state) {
    saber_wipe_lanes(state, SABER_STATE_BYTES);
    profile->keccak->absorb(state, in, SABER_STATE_LANES, &unread_mark);
    profile->keccak->permute(state, &unread_mark);
    profile->keccak->extract(out, state, SABER_STATE_LANES, &unread_mark);
}

void probe_sample(const saber_profile *profile, saber_nibbles *out, const uint8_t *in,
                  unsigned mu) {
    profile->codec->sample(out, in, mu, &unread_mark);
}

void probe_pack(const saber_profile *profile, uint8_t *out, const saber_coef *in, unsigned width,
                unsigned shift, unsigned addend) {
    profile->codec->pack(out, in, width, shift, addend, &unread_mark);
}

void probe_unpack(const saber_profile *profile, saber_coef *out, const uint8_t *in,
                  unsigned width) {
    profile->codec->unpack(out, in, width, &unread_mark);
}

void probe_hash(const saber_ctx *ctx, saber_hash_kind kind, uint8_t *out, size_t out_lanes,
                const uint8_t *in, size_t in_lanes) {
    saber_call call;

    saber_begin_call(&call, ctx);
    call.hash.functions->start(&call.hash, kind);
    call.hash.functions->absorb(&call.hash, in, in_lanes);
    call.hash.functions->finish(&call.hash);
    call.hash.squeeze(&call.hash, out, out_lanes);
}

/* Reads the whole of A, so many lanes at a time. */
void probe_matrix(const saber_ctx *ctx, uint8_t *out, const uint8_t *seed, size_t lanes) {
    saber_call call;
    saber_matrix a;

    saber_begin_call(&call, ctx);
    saber_matrix_from_seed(&a, &call, seed);
    saber_start_matrix(&a);
    for (size_t at = 0; at < (size_t)call.params.rank * call.params.rank * SABER_ENTRY_LANES;
         at += lanes) {
        saber_source_read(&a.source, out + at * SABER_LANE_BYTES, lanes);
    }
}

void probe_decrypt(const saber_ctx *ctx, uint8_t *m, const uint8_t *ct, const uint8_t *sk) {
    saber_call call;

    saber_begin_call(&call, ctx);
    saber_decrypt(&call, m, ct, sk);
}

/* The constants of saber/sizes.h: the sets in the library's order, and then `any`. */
#define WIRE_SIZES(set) SABER_PK_BYTES(set), SABER_SK_BYTES(set), SABER_CT_BYTES(set),
#define ROW(...) \
    { __VA_ARGS__ }
#define WORK_SIZES(profile) const uint32_t probe_work_##profile[] = SABER_WORK_##profile##_(ROW);

const uint32_t probe_wire_sizes[] = {SABER_FOR_EACH_SET(WIRE_SIZES) WIRE_SIZES(any)};
SABER_FOR_EACH_PROFILE(WORK_SIZES)

/* Leaves in `sum` the fractions of an inner product with one share, which is transformed in place.
 */
void probe_share_product(void *sum, void *scratch, const uint8_t *a, unsigned width,
                         saber_residue *share, unsigned count) {
    saber_source source = saber_from_memory(a);

    for (unsigned j = 0; j < count; j++, share += SABER_N) {
        const saber_product product = {
            sum,          share,          scratch, &source, saber_unpack_unrolled,
            &unread_mark, (uint8_t)width, j == 0};
        SABER_SHARE_MULTIPLIER.prepare(share, scratch, &unread_mark);
        SABER_SHARE_MULTIPLIER.read(&product);
        SABER_SHARE_MULTIPLIER.multiply(&product);
    }
    SABER_SHARE_MULTIPLIER.finish(sum, scratch, &unread_mark);
}
