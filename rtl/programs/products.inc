# With s' sampled from R, starts A s' and all but the last term of b s' for the public key at PK.
# These terms give the multiplier work while the sponge samples the rest of s' and starts on A.
# The last one comes after A s', and keeps it at work while the sponge hashes the ciphertext.
shake128 R, 4, 1, 1
wait HASH  # or the reads of b would go before those of R
sample 0
.for j, 0, L - 1
    multiply PK + 40 * j, j, 0, j == 0, 0
    sample j + 1
.end

shake128 PK + 40 * L, 4, 1, 1
.for i, 0, L
    .for j, 0, L
        multiply_xof j, 1 + i % 3, j == 0, j == L - 1
    .end
.end
