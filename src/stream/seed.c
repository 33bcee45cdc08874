/* The KEM with a private key that is only its seed. s is sampled from it. b is never held whole:
 * its polynomials are made for H(pk), and again for b . s'. */
#include "bytes.h"
#include "stream/digest.h"
#include "stream/kem.h"
#include "stream/products.h"

/* seedA = XOF(d) and s = Secret(sigma), each in its place. */
static void expand_seed(saber_stream *stream) {
    uint8_t *const seed_a = saber_stream_seed_a(stream);

    saber_read_key(stream, seed_a, offsetof(saber_keygen_coins, d), SABER_SEED_LANES);
    saber_xof_start(&stream->call.hash, seed_a);
    saber_xof_read(&stream->call.hash, seed_a, SABER_SEED_LANES);
    saber_read_key(stream, saber_stream_temp(stream), offsetof(saber_keygen_coins, sigma),
                   SABER_SEED_LANES);
    saber_hold_secret(stream, saber_stream_temp(stream), stream->call.params.gapped_keygen);
}

/* Polynomial i of b = (transpose(A) s + h1) >> 3, packed in the sum. The XOF gives A by rows, so
 * the entries between those of column i are read and dropped, into the scratch. */
static const uint8_t *make_b(saber_stream *stream, unsigned i) {
    const unsigned rank = stream->call.params.rank;
    saber_matrix a;

    saber_matrix_from_seed(&a, &stream->call, saber_stream_seed_a(stream));
    saber_start_matrix(&a);
    saber_multiply_from(stream, &a.source, SABER_Q_BITS);
    for (unsigned j = 0; j < rank; j++) {
        for (unsigned entries = j ? rank - 1 : i; entries && saber_yield(stream); entries--) {
            for (unsigned chunk = 0; chunk < SABER_CHUNKS; chunk++) {
                saber_source_read(&a.source, saber_stream_temp(stream), SABER_Q_BITS);
            }
        }
        saber_add_term(stream, j, saber_stream_secret(stream, j));
    }
    return saber_round_to_b(stream);
}

SABER_NOINLINE void saber_seed_kem_public_key(saber_stream *stream) {
    expand_seed(stream);
    for (unsigned i = 0; i < stream->call.params.rank; i++) {
        saber_send(stream, make_b(stream, i), SABER_P_POLY_BYTES);
    }
    saber_send(stream, saber_stream_seed_a(stream), SABER_SEED_BYTES);
}

/* (K, r) = G(m | H(pk)). Leaves the last polynomial of b in the sum. */
SABER_NOINLINE static void derive_from_seed(saber_stream *stream, saber_kr *kr, const uint8_t *m) {
    saber_start_digest(stream);
    for (unsigned i = 0; i < stream->call.params.rank; i++) {
        saber_add_to_digest(stream, make_b(stream, i), SABER_P_POLY_BYTES);
    }
    saber_add_to_digest(stream, saber_stream_seed_a(stream), SABER_SEED_BYTES);
    saber_end_digest(stream, kr->r);
    saber_hash_both(&stream->call.hash, SABER_G, kr, m, kr->r);
}

/* Leaves the ciphertext in the call's hash. */
SABER_NOINLINE static void decrypt(saber_stream *stream, uint8_t *m) {
    saber_wire_source ct = saber_from_wire(stream);

    saber_start_h(&stream->call.hash);
    saber_multiply_from(stream, &ct.source, SABER_P_BITS);
    for (unsigned j = 0; j < stream->call.params.rank; j++) {
        saber_add_term(stream, j, saber_stream_secret(stream, j));
    }
    saber_round_to_m(stream, m);
}

/* v += b[j] s'[j], from the last j to the first. Packed, b[j] leaves room in the sum for s'[j]. */
SABER_NOINLINE static void add_to_v(saber_stream *stream, saber_coef *v, unsigned j) {
    saber_call *const call = &stream->call;
    uint8_t *const b = stream->product.sum;
    saber_nibbles *const s = (void *)(b + SABER_P_POLY_BYTES);
    saber_source packed = saber_from_memory(b);

    if (saber_yield(stream)) {
        saber_seek_secret(call, saber_stream_kr(stream)->r, j);
        saber_sample_secret(call, s, j, call->params.gapped_encrypt, saber_stream_temp(stream));
    }
    saber_multiply_from(stream, &packed, SABER_P_BITS);
    stream->product.sum = v;
    saber_add_term(stream, call->params.rank - 1U - j, s);
    stream->product.sum = b;
}

/* Leaves the ciphertext in the digest. cm is made first, while s is still held and there is no
 * digest to make room for. The last polynomial of b is still in the sum. */
SABER_INLINE void encrypt(saber_stream *stream, saber_seed_tail *tail, const uint8_t *m) {
    unsigned j = stream->call.params.rank - 1U;

    add_to_v(stream, tail->v, j);
    while (j--) {
        make_b(stream, j);
        add_to_v(stream, tail->v, j);
    }
    saber_copy(stream->product.sum, tail->v, sizeof tail->v);
    const size_t size = saber_round_to_cm(stream, tail->cm, m);
    saber_hold_secret(stream, saber_stream_kr(stream)->r, stream->call.params.gapped_encrypt);
    saber_make_b_prime(stream, false);
    saber_add_to_digest(stream, tail->cm, size);
}

SABER_NOINLINE void saber_seed_kem_decaps(saber_stream *stream, uint8_t *ss) {
    saber_seed_tail *const tail = (void *)stream->other_state;
    saber_kr *const kr = saber_stream_kr(stream);
    uint8_t *const m = ss; /* until ss is derived */

    expand_seed(stream);
    decrypt(stream, m);
    saber_end_h(&stream->call.hash, tail->ct_hash);
    derive_from_seed(stream, kr, m);
    encrypt(stream, tail, m);
    saber_conclude_decaps(stream, ss, kr->k, tail->ct_hash);
}
