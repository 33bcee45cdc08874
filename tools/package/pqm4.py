"""A directory for each level and profile, as pqm4 lays out its schemes."""

from saber_kem.sets import ROUND_3
from tools.catalog import MAIN_PROFILES
from tools.package.amalgamation import amalgamate, banner

API = """\
#ifndef API_H
#define API_H

#define CRYPTO_ALGNAME "{params.level_name}"
#define CRYPTO_PUBLICKEYBYTES {params.pk_bytes}
#define CRYPTO_SECRETKEYBYTES {params.sk_bytes}
#define CRYPTO_CIPHERTEXTBYTES {params.ct_bytes}
#define CRYPTO_BYTES 32

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk);
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk);
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);

#endif
"""

KEM = """\
#include "saber.h"

#ifdef PROFILE_HASHING
const saber_set *saber_with_timed_hashes(const saber_set *set);
#define saber_set_{level} (*saber_with_timed_hashes(&saber_set_{level}))
#endif

#define SABER_NIST_SET {level}
#define SABER_NIST_PROFILE {profile}
#define SABER_NIST_EXTERN
#define SABER_WITH_NIST
#include "saber.h"
"""

# pqm4's hashing benchmark reads a counter, which its own SHA-3 keeps. Ours must keep it too.
TIMED_HASHES = """
#ifdef PROFILE_HASHING
#include "hal.h"

extern unsigned long long hash_cycles;

#define TIMED(name, parameters, arguments)     \\
    static void timed_##name parameters {      \\
        hash_cycles -= hal_get_time();         \\
        saber_sha3.name arguments;             \\
        hash_cycles += hal_get_time();         \\
    }
TIMED(start, (saber_hash *hash, saber_hash_kind kind), (hash, kind))
TIMED(absorb, (saber_hash *hash, const uint8_t *in, size_t lanes), (hash, in, lanes))
TIMED(finish, (saber_hash *hash), (hash))
TIMED(squeeze, (saber_hash *hash, uint8_t *out, size_t lanes), (hash, out, lanes))

const saber_set *saber_with_timed_hashes(const saber_set *set) {
    static const saber_symmetric hashes = {timed_start, timed_absorb, timed_finish, timed_squeeze};
    static saber_set_details details;
    static saber_set timed;

    details = *set->details;
    details.symmetric = &hashes;
    timed.params = set->params;
    timed.details = &details;
    return &timed;
}
#endif
"""


def directories() -> dict[str, str]:
    """From path to text. pqm4 compiles every .c and .S of a directory, so each is whole. It holds
    the others against the test vectors of `ref`, which it also builds for the host."""
    tuned, portable = amalgamate("m4"), amalgamate(None)
    choices = {f"m4{name}": (name, tuned) for name in MAIN_PROFILES}
    files = {}
    for params in ROUND_3:
        level = params.name
        for folder, (profile, library) in (choices | {"ref": ("portable_small", portable)}).items():
            head = banner(f"The Saber KEM for pqm4: the set {level} with the profile {profile}.")
            own = {
                "api.h": head + API.format(params=params),
                "kem.c": head + KEM.format(level=level, profile=profile),
                "saber.c": library["saber.c"] + TIMED_HASHES,
            }
            for name, text in (library | own).items():
                files[f"crypto_kem/{level}/{folder}/{name}"] = text
    return files
