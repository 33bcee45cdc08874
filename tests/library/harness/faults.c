/* Faults planted on purpose, to show that each kind of check can fail. */
#include "bytes.h"
#include "kernels.h"

static saber_profile faulty;
static saber_codec faulty_codec;
static volatile uint8_t table[16];
static void (*leak)(uint32_t secret);

static void branch_on(uint32_t secret) {
    for (; secret; secret &= secret - 1) {
        table[0] = 0;
    }
}

static void index_by(uint32_t secret) {
    table[0] = table[secret % 16];
}

static void divide_by(uint32_t secret) {
    table[0] = (uint8_t)(1000 / (secret | 1));
}

static void sample_and_leak(saber_nibbles *out, const uint8_t *in, unsigned mu,
                            saber_watermark *mark) {
    saber_profile_small.codec->sample(out, in, mu, mark);
    leak(out[0]);
}

/* Deeper than any kernel goes, and with no mark. */
static void leave_on_stack(uint32_t secret) {
    volatile uint32_t deep[3072];
    for (size_t i = 0; i < 8; i++) {
        deep[i] = saber_barrier(secret);
    }
    (void)deep[0];
}

static void copy_bytes(volatile void *out, const void *in, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((volatile uint8_t *)out)[i] = ((const uint8_t *)in)[i];
    }
}

/* `small`, with a sampler that hands a word of each secret to a function. */
static const saber_profile *leaking(void (*how)(uint32_t)) {
    copy_bytes(&faulty, &saber_profile_small, sizeof faulty);
    copy_bytes(&faulty_codec, faulty.codec, sizeof faulty_codec);
    faulty_codec.sample = sample_and_leak;
    faulty.codec = &faulty_codec;
    leak = how;
    return &faulty;
}

const saber_profile *fault_secret_branch(void) {
    return leaking(branch_on);
}

const saber_profile *fault_secret_address(void) {
    return leaking(index_by);
}

const saber_profile *fault_secret_division(void) {
    return leaking(divide_by);
}

/* For one key in 2^32: it looks at the first word that the XOF gives the sampler. */
static void sample_and_branch_rarely(saber_nibbles *out, const uint8_t *in, unsigned mu,
                                     saber_watermark *mark) {
    if (!table[1] && saber_load32(in) == 0x5ABE2023) {
        table[0] = 0;
    }
    table[1] = 1;
    saber_profile_small.codec->sample(out, in, mu, mark);
}

const saber_profile *fault_rare_branch(void) {
    leaking(NULL);
    table[1] = 0;
    faulty_codec.sample = sample_and_branch_rarely;
    return &faulty;
}

const saber_profile *fault_residue(void) {
    return leaking(leave_on_stack);
}

int port_receive(void *user, uint8_t *bytes, size_t size);

/* For saber/masked.h: the fault that was asked for last gets a byte of each batch of masks. */
int fault_fill(void *user, uint8_t *bytes, size_t size) {
    const int failed = port_receive(user, bytes, size);
    leak(bytes[0]);
    return failed;
}

static void sample_too_much(saber_nibbles *out, const uint8_t *in, unsigned mu,
                            saber_watermark *mark) {
    saber_profile_small.codec->sample(out, in, mu, mark);
    out[3] = (mu / 2 + 1) << 12;
}

static void unpack_too_much(saber_coef *out, const uint8_t *in, unsigned width,
                            saber_watermark *mark) {
    saber_profile_small.codec->unpack(out, in, width, mark);
    out[9] = (saber_coef)(1U << (width - 1));
}

/* Each leaves its stated range by one. */
const saber_profile *fault_sampler_range(void) {
    leaking(NULL);
    faulty_codec.sample = sample_too_much;
    return &faulty;
}

const saber_profile *fault_unpacker_range(void) {
    leaking(NULL);
    faulty_codec.sample = saber_profile_small.codec->sample;
    faulty_codec.unpack = unpack_too_much;
    return &faulty;
}

uint32_t fault_divide(uint32_t a, uint32_t b) {
    return a / b;
}

uint32_t fault_read(const volatile uint8_t *bytes, size_t index) {
    return bytes[index];
}

void fault_write(volatile uint8_t *bytes, size_t index) {
    bytes[index] ^= 1;
}

uint32_t fault_promote(uint16_t a, uint16_t b) {
    return (uint32_t)(a * b); /* NOLINT: the product overflows an int */
}

#if defined(__riscv) && __riscv_xlen == 32
__attribute__((naked)) void fault_clobber(void) {
    __asm__("li s1, 0; ret");
}

__attribute__((naked)) void fault_load_words(void) {
    __asm__("lw a0, 0(a0); ret");
}
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
__attribute__((naked)) void fault_clobber(void) {
    __asm__("mov r9, r0; bx lr");
}

__attribute__((naked)) void fault_load_words(void) {
    __asm__("ldm r0!, {r1, r2}; bx lr");
}
#endif
