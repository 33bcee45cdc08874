/* A program on the NIST shim. Its generator reads stdin; it writes each status and output. */
#include <stdio.h>
#include <string.h>

#include <saber/nist.h>

int randombytes(unsigned char *buffer, unsigned long long length) {
    return length != 32 || fread(buffer, 1, 32, stdin) != 32;
}

static void print(const unsigned char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        printf("%02x", bytes[i]);
    }
    printf("\n");
}

int main(void) {
    unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
    unsigned char ct[CRYPTO_CIPHERTEXTBYTES], ss[CRYPTO_BYTES], opened[CRYPTO_BYTES];

    memset(pk, 1, sizeof pk);
    memset(sk, 1, sizeof sk);
    memset(ct, 1, sizeof ct);
    memset(ss, 1, sizeof ss);
    printf("%d\n", crypto_kem_keypair(pk, sk));
    printf("%d\n", crypto_kem_enc(ct, ss, pk));
    printf("%d\n", crypto_kem_dec(opened, ct, sk));
    print(pk, sizeof pk);
    print(sk, sizeof sk);
    print(ct, sizeof ct);
    print(ss, sizeof ss);
    print(opened, sizeof opened);
    return 0;
}
