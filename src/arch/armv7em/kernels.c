/* Binds the assembly routines of this folder into kernels. */
#include "arch/armv7em/native.h"

void saber_m4_keccak_permute(saber_lane state[SABER_STATE_LANES]);
void saber_m4_keccak_absorb(saber_lane *lanes, const uint8_t *in, size_t count);
void saber_m4_keccak_extract(uint8_t *out, const saber_lane *lanes, size_t count);

const saber_keccak saber_m4_keccak = {saber_m4_keccak_permute, saber_m4_keccak_absorb,
                                      saber_m4_keccak_extract};
