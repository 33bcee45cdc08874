# Does s belong to the public key beside it? SHARED_SECRET becomes H(pk) if so, and zero if not.
.set SEED_A, KEY_PUBLIC + 40 * L    # b is L polynomials of 40 words, and the seed follows
.set ZEROS, SCRATCH

clear ZEROS, 4
.for j, 0, L
    load_secret KEY_S + 52 * j, j
.end

# b = transposed A times s, rounded. The comparison starts first, and takes each result as it comes.
verify_round KEY_PUBLIC, L
shake128 SEED_A, 4, 1, 1
.for i, 0, L
    .for j, 0, L
        multiply_xof i, j, i == 0, i == L - 1
    .end
.end

sha3_256 KEY_PUBLIC, 40 * L + 4, 1, 1
digest SHARED_SECRET, 4
wait HASH                           # or the digest could overwrite the zeros
cmov SHARED_SECRET, ZEROS, 4
end
