/* The multiplier of masked decapsulation, which each core has one of, whatever the profile.
 *
 * A secret coefficient is the sum of two integers of up to 28 bits. They add up modulo the NTT's
 * own modulus M too, so each goes through the same passes as a secret does, and a sum of products v
 * comes out as two residues. Only then is M left. With u = -1 / 2^13 modulo M, the fraction v u / M
 * is v / 2^13 less the tiny v / (2^13 M), modulo 1; and fractions add up as the residues do. So
 * each residue becomes the top 16 bits of its fraction, and the two add up to 8 v and a noise of 0
 * to 7. That holds in the worst case: tools/gen/common/fractions.py. */
#ifndef SABER_SHARE_KERNELS_H
#define SABER_SHARE_KERNELS_H

#include "source.h"

enum { SABER_NOISE_BITS = 3 };

/* A prepared share, a sum and the scratch each have the room of SABER_N residues. */
typedef struct {
    void (*prepare)(saber_residue *share, void *scratch, saber_watermark *mark); /* in place */
    void (*read)(const saber_product *product);     /* takes the next a into the scratch */
    void (*multiply)(const saber_product *product); /* and leaves it there for the other share */
    void (*finish)(void *sum, void *scratch, saber_watermark *mark); /* to saber_coef[SABER_N] */
} saber_share_multiplier;

#if defined(SABER_ARCH_ARMV7EM)
#define SABER_SHARE_MULTIPLIER saber_m4_shares
#elif defined(SABER_ARCH_ARMV6M)
#define SABER_SHARE_MULTIPLIER saber_m0_shares
#elif defined(SABER_ARCH_RV32)
#define SABER_SHARE_MULTIPLIER saber_rv32_shares
#elif defined(SABER_ARCH_NOMUL)
#define SABER_SHARE_MULTIPLIER saber_table_shares
#else
#define SABER_SHARE_MULTIPLIER saber_barrett_shares
#endif
extern const saber_share_multiplier SABER_SHARE_MULTIPLIER;

#endif
