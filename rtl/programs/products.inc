# With s' sampled from R, starts A s' and the first term of b s' for the public key at PK.
# That term gives the multiplier work while the sponge samples the rest of s' and starts on A.
# The other terms come last, and keep it at work while the sponge hashes the ciphertext.
shake128 R, 4, 1, 1
sample 0
multiply PK, 0, 0, 1, 0
.for j, 1, L
    sample j
.end

shake128 PK + 40 * L, 4, 1, 1
.for i, 0, L
    .for j, 0, L
        multiply_xof j, 1 + i % 3, j == 0, j == L - 1
    .end
.end
