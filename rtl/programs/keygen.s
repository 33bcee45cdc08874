# COINS = d, sigma, z  ->  KEY_S, KEY_PUBLIC, KEY_HASH, KEY_Z
.set SEED_A, KEY_PUBLIC + 40 * L

shake128 COINS + 4, 4, 1, 1
copy KEY_Z, COINS + 8, 4
store_secret KEY_S, L
.for j, 0, L
    sample_keep j
.end

shake128 COINS, 4, 1, 1
digest SEED_A, 4

# b = transposed A times s. A comes row by row, so each entry of a row has its own accumulator.
shake128 SEED_A, 4, 1, 1
.for i, 0, L
    .for j, 0, L
        multiply_xof i, j, i == 0, i == L - 1
        .if i + j == 0
            clear COINS, 12
            round KEY_PUBLIC, L
        .end
    .end
.end

sha3_256 KEY_PUBLIC, 40 * L + 4, 1, 1
digest KEY_HASH, 4
end
