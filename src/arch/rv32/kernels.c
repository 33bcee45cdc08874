/* Binds the assembly routines of this folder into kernels. */
#include "types.h"

#if defined(SABER_ARCH_RV32)
#include "arch/rv32/generated/frames.h"
#include "mul/barrett.h"
#include "mul/papers/montgomery.h"
#include "sym/interleaved.h"

void saber_rv32_keccak_permute(saber_lane state[SABER_STATE_LANES]);

static void permute(saber_lane state[SABER_STATE_LANES], saber_watermark *mark) {
    saber_mark_stack(mark, saber_rv32_keccak_permute_frame);
    saber_rv32_keccak_permute(state);
}

const saber_keccak saber_rv32_keccak = {permute, saber_interleaved_absorb,
                                        saber_interleaved_extract};

void saber_rv32_spread_public(saber_residue *poly, unsigned width);
void saber_rv32_spread_secret(saber_residue *poly, const saber_nibbles *s, saber_watermark *mark);
void saber_rv32_secret_quarter(saber_residue *quarter, const saber_nibbles *s, size_t index,
                               saber_watermark *mark);
void saber_rv32_gather(saber_coef *out, const saber_residue *poly, bool first,
                       saber_watermark *mark);
saber_barrett_product saber_rv32_lean_both_tails;

static void spread_public(const saber_product *product) {
    saber_rv32_spread_public(product->scratch, product->width);
}

#define PASSES(name, both_tails, table, twiddle_words)                                            \
    saber_barrett_pass name##_middle, name##_tail, name##_unmiddle;                               \
    saber_barrett_product name##_tail_product;                                                    \
    void name##_untail(saber_residue *out, const saber_residue *in, const int32_t *last_twiddles, \
                       saber_watermark *mark);                                                    \
    static const saber_barrett name##_passes = {spread_public,                                    \
                                                saber_rv32_spread_secret,                         \
                                                saber_rv32_secret_quarter,                        \
                                                name##_middle,                                    \
                                                name##_tail,                                      \
                                                name##_tail_product,                              \
                                                both_tails,                                       \
                                                name##_untail,                                    \
                                                name##_unmiddle,                                  \
                                                saber_rv32_gather,                                \
                                                table,                                            \
                                                twiddle_words,                                    \
                                                SABER_RV32_BARRETT_FRAME}

PASSES(saber_rv32_barrett, NULL, saber_barrett_twiddles, 2);
SABER_BARRETT_FAST(saber_rv32_barrett, saber_rv32_barrett_passes);
SABER_BARRETT_SHARES(saber_rv32_shares, saber_rv32_barrett_passes);
PASSES(saber_rv32_lean, saber_rv32_lean_both_tails, saber_barrett_quotients, 1);
SABER_BARRETT_SMALL(saber_rv32_lean, saber_rv32_lean_passes);

#define MONTGOMERY(layers)                                                                \
    void saber_rv32_ntt##layers##_forward(saber_residue *poly, saber_watermark *mark);    \
    void saber_rv32_ntt##layers##_inverse(saber_residue *poly, saber_watermark *mark);    \
    SABER_MONTGOMERY_MULTIPLIER(saber_rv32_ntt##layers, saber_rv32_ntt##layers##_forward, \
                                saber_ntt##layers##_multiply_blocks,                      \
                                saber_rv32_ntt##layers##_inverse, SABER_RV32_MONTGOMERY_FRAME)

MONTGOMERY(5);
MONTGOMERY(6);
MONTGOMERY(7);
MONTGOMERY(8);
#endif
