/* The KEM with a ciphertext that passes once. Encapsulation hashes it as it leaves. Decapsulation
 * hashes it as it comes, and compares that hash with the re-encryption's. */
#include "stream/kem.h"

#include "bytes.h"
#include "kem/secret_key.h"
#include "stream/digest.h"
#include "stream/products.h"

/* Leaves b . s' in the sum. A is done with, so the secret's XOF can run straight through. */
SABER_NOINLINE static void multiply_b(saber_stream *stream, size_t pk_at) {
    saber_call *const call = &stream->call;
    saber_key_source b = saber_from_key(stream, pk_at);

    saber_xof_start(&call->hash, saber_stream_kr(stream)->r);
    saber_multiply_from(stream, &b.source, SABER_P_BITS);
    for (unsigned j = 0; j < call->params.rank; j++) {
        saber_nibbles *const s = saber_stream_secret(stream, j);
        if (!saber_holds_secret(stream) && saber_yield(stream)) {
            saber_sample_secret(call, s, j, call->params.gapped_encrypt, saber_stream_temp(stream));
        }
        saber_add_term(stream, j, s);
    }
}

/* With the r that is in its place. Leaves the ciphertext in the digest, and may send it. */
SABER_INLINE void encrypt(saber_stream *stream, bool sends, size_t pk_at, const uint8_t *m) {
    if (saber_holds_secret(stream)) {
        saber_hold_secret(stream, saber_stream_kr(stream)->r, stream->call.params.gapped_encrypt);
    }
    saber_read_key(stream, saber_stream_seed_a(stream), pk_at + saber_b_size(&stream->call.params),
                   SABER_SEED_LANES);
    saber_make_b_prime(stream, sends);
    multiply_b(stream, pk_at);

    uint8_t *const cm = stream->product.sum;
    const size_t size = saber_round_to_cm(stream, cm, m);
    if (sends) {
        saber_send(stream, cm, size);
    }
    saber_add_to_digest(stream, cm, size);
}

/* Loads polynomial j of s, and gives zero if and only if it is in range. All of its bytes are read
 * first, so that no callback runs while registers hold some. Every layout has room for them behind
 * the first polynomial. */
SABER_NOINLINE static uint32_t load_secret(saber_stream *stream, size_t j) {
    const saber_params *const params = &stream->call.params;
    const size_t lanes = params->secret_bits, size = lanes * SABER_LANE_BYTES * SABER_CHUNKS;
    saber_nibbles *const s = saber_stream_secret(stream, 0);
    uint8_t *const packed = (uint8_t *)s + SABER_NIBBLES_BYTES;
    saber_source source = saber_from_memory(packed);

    for (size_t at = 0; at < size; at += lanes * SABER_LANE_BYTES) {
        saber_read_key(stream, packed + at, saber_times(j, size) + at, lanes);
    }
    return saber_load_secret(&stream->call, s, &source, NULL);
}

/* Leaves the ciphertext in the call's hash. Gives zero if and only if s is in range. */
SABER_NOINLINE static uint32_t decrypt(saber_stream *stream, uint8_t *m) {
    saber_wire_source ct = saber_from_wire(stream);
    uint32_t out_of_range = 0;

    saber_start_h(&stream->call.hash);
    saber_multiply_from(stream, &ct.source, SABER_P_BITS);
    for (unsigned j = 0; j < stream->call.params.rank; j++) {
        out_of_range |= load_secret(stream, j);
        saber_add_term(stream, j, saber_stream_secret(stream, 0));
    }
    saber_round_to_m(stream, m);
    return out_of_range;
}

/* (K, r) = G(m | H(pk)) */
SABER_NOINLINE static void derive_from_pk(saber_stream *stream, saber_kr *kr, const uint8_t *m) {
    saber_hash *const hash = &stream->call.hash;
    const size_t size = saber_pk_size(&stream->call.params);

    saber_start_h(hash);
    for (size_t at = 0; at < size && saber_yield(stream); at += sizeof kr->r) {
        saber_read_key(stream, kr->r, at, SABER_SEED_LANES);
        saber_absorb(hash, kr->r, SABER_SEED_LANES);
    }
    saber_end_h(hash, kr->r);
    saber_hash_both(hash, SABER_G, kr, m, kr->r);
}

/* The same with the H(pk) that the secret key holds. The result lies in the sum. */
SABER_NOINLINE static saber_kr *derive_from_sk(saber_stream *stream, const uint8_t *m) {
    saber_kr *const kr = stream->product.sum;

    saber_read_key(stream, kr->r, saber_pk_hash_at(&stream->call.params), SABER_SEED_LANES);
    saber_hash_both(&stream->call.hash, SABER_G, kr, m, kr->r);
    return kr;
}

SABER_NOINLINE void saber_stream_kem_encaps(saber_stream *stream, uint8_t *ss,
                                            const uint8_t *coins) {
    saber_kr *const kr = saber_stream_kr(stream);
    uint8_t *const m = ss; /* until ss is derived */

    saber_hash_h(&stream->call.hash, m, coins, SABER_ENCAPS_COINS_BYTES);
    derive_from_pk(stream, kr, m);
    encrypt(stream, true, 0, m);
    saber_end_digest(stream, ss);
    saber_hash_both(&stream->call.hash, SABER_H, ss, kr->k, ss); /* ss = H(K | H(ct)) */
}

SABER_NOINLINE saber_status saber_stream_kem_decaps(saber_stream *stream, uint8_t *ss) {
    saber_kr *const kr = saber_stream_kr(stream);
    uint8_t *const ct_hash = kr->k; /* so K is dropped, and derived again */
    uint8_t *const m = ss;          /* until ss is derived */

    const uint32_t out_of_range = decrypt(stream, m);
    saber_end_h(&stream->call.hash, ct_hash);
    saber_copy(kr->r, derive_from_sk(stream, m)->r, sizeof kr->r);
    encrypt(stream, false, saber_pk_at(&stream->call.params), m);
    saber_conclude_decaps(stream, ss, derive_from_sk(stream, m)->k, ct_hash);
    saber_clear_if(ss, SABER_SS_BYTES, out_of_range);
    return saber_error_if(out_of_range, SABER_ERROR_KEY_RANGE);
}

void saber_conclude_decaps(saber_stream *stream, uint8_t *ss, uint8_t *k, const uint8_t *ct_hash) {
    const size_t z_at = stream->layout == SABER_STREAM_SEED ? offsetof(saber_keygen_coins, z)
                                                            : saber_z_at(&stream->call.params);
    uint8_t *const z = saber_stream_temp(stream), *const hash_again = z + SABER_SEED_BYTES;

    saber_read_key(stream, z, z_at, SABER_SEED_LANES); /* first: no callback follows the verdict */
    saber_end_digest(stream, hash_again);
    saber_replace_if(k, z, saber_difference(ct_hash, hash_again, SABER_SEED_BYTES));
    saber_hash_both(&stream->call.hash, SABER_H, ss, k, ct_hash);
}
