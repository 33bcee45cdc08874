/* Binds the assembly routines of this folder into kernels. */
#include "types.h"

#if defined(SABER_ARCH_ARMV7EM)
#include "arch/armv7em/generated/frames.h"
#include "arch/glue.h"
#include "kernels.h"

SABER_ASSEMBLY_KECCAK(saber_m4_keccak);

typedef void sampler(saber_nibbles *out, const uint8_t *in);
sampler saber_m4_sample_6, saber_m4_sample_8, saber_m4_sample_10;

static void sample(saber_nibbles *out, const uint8_t *in, unsigned mu, saber_watermark *mark) {
    saber_mark_stack(mark, SABER_ARMV7EM_CODEC_FRAME);
    (mu == 6 ? saber_m4_sample_6 : mu == 8 ? saber_m4_sample_8 : saber_m4_sample_10)(out, in);
}

typedef void packer(uint8_t *out, const saber_coef *in, unsigned shift, unsigned addend);
packer saber_m4_pack_3, saber_m4_pack_4, saber_m4_pack_6, saber_m4_pack_10;

static void pack(uint8_t *out, const saber_coef *in, unsigned width, unsigned shift,
                 unsigned addend, saber_watermark *mark) {
    saber_mark_stack(mark, SABER_ARMV7EM_CODEC_FRAME);
    static packer *const by_half_width[] = {[1] = saber_m4_pack_3,
                                            [2] = saber_m4_pack_4,
                                            [3] = saber_m4_pack_6,
                                            [5] = saber_m4_pack_10};
    by_half_width[width / 2](out, in, shift, addend);
}

const saber_codec saber_m4_codec = {sample, pack, saber_unpack_unrolled};
#endif
