# Where encapsulation and decapsulation keep their 32-byte values.
.set M, SCRATCH
.set PEER_HASH, SCRATCH + 4
.set K, SCRATCH + 8
.set R, SCRATCH + 12
.set CM, CIPHERTEXT + 40 * L
