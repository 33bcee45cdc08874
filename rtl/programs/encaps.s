# PEER_KEY, COINS  ->  CIPHERTEXT, SHARED_SECRET
.include scratch.inc
.set PK, PEER_KEY

sha3_256 COINS, 4, 1, 1
digest M, 4
sha3_256 PK, 40 * L + 4, 1, 1
clear COINS, 12
digest PEER_HASH, 4
sha3_512 M, 8, 1, 1
digest K, 8

round CIPHERTEXT, L
.include products.inc
sha3_256 CIPHERTEXT, 40 * L, 1, 0
multiply PK + 40 * (L - 1), L - 1, 0, 0, 1
encrypt CM, M

sha3_256 CM, 4 * T, 0, 1
digest K + 4, 4
sha3_256 K, 8, 1, 1
digest SHARED_SECRET, 4
end
