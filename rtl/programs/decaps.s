# KEY_S, KEY_PUBLIC, KEY_HASH, KEY_Z, CIPHERTEXT  ->  SHARED_SECRET
.include scratch.inc
.set PK, KEY_PUBLIC

.for j, 0, L
    load_secret KEY_S + 52 * j, j
    multiply CIPHERTEXT + 40 * j, j, 0, j == 0, j == L - 1
.end
decrypt M, CM
sha3_512 M, 4, 1, 0
sha3_512 KEY_HASH, 4, 0, 1
digest K, 8

verify_round CIPHERTEXT, L
.include products.inc
sha3_256 CIPHERTEXT, 40 * L + 4 * T, 1, 1
multiply PK + 40 * (L - 1), L - 1, 0, 0, 1
verify_encrypt CM, M
digest K + 4, 4

cmov K, KEY_Z, 4
sha3_256 K, 8, 1, 1
digest SHARED_SECRET, 4
end
