"""A directory for each level and profile, as pqm4 lays out its schemes."""

from saber_kem.sets import SETS
from tools.package.amalgamation import amalgamate, banner

LEVELS = ("lightsaber", "saber", "firesaber")
PROFILES = ("fast", "small", "tiny")

API = """\
#ifndef API_H
#define API_H

#define CRYPTO_ALGNAME "{params.name}"
#define CRYPTO_PUBLICKEYBYTES {params.pk_bytes}
#define CRYPTO_SECRETKEYBYTES {params.sk_bytes}
#define CRYPTO_CIPHERTEXTBYTES {params.ct_bytes}
#define CRYPTO_BYTES 32

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk);
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk);
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);

#endif
"""

# pqm4's randombytes takes a size_t, which a 32-bit core passes otherwise than NIST's long long.
KEM = """\
#include "randombytes.h"

#define SABER_WITH_NIST
#define SABER_NIST_SET {level}
#define SABER_NIST_PROFILE {profile}
#define SABER_NIST_RANDOM(buffer, length) randombytes(buffer, length)

/* The shim's functions are inline, and pqm4 links to them. */
#define crypto_kem_keypair inline_keypair
#define crypto_kem_enc inline_enc
#define crypto_kem_dec inline_dec
#include "saber.h"
#undef crypto_kem_keypair
#undef crypto_kem_enc
#undef crypto_kem_dec

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {{
    return inline_keypair(pk, sk);
}}

int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {{
    return inline_enc(ct, ss, pk);
}}

int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) {{
    return inline_dec(ss, ct, sk);
}}
"""


def directories() -> dict[str, str]:
    """From path to text. pqm4 compiles every .c and .S of a directory, so each is whole."""
    library, files = amalgamate("m4"), {}
    for level in LEVELS:
        for profile in PROFILES:
            head = banner(f"The Saber KEM for pqm4: the set {level} with the profile {profile}.")
            own = {
                "api.h": head + API.format(params=SETS[level]),
                "kem.c": head + KEM.format(level=level, profile=profile),
            }
            for name, text in (library | own).items():
                files[f"crypto_kem/{level}/m4{profile}/{name}"] = text
    return files
