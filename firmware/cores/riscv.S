/* Reset and traps in machine mode. Interrupts are never taken; they only end a wfi. */

/* Spelled out, since assemblers disagree on whether rv32imac includes these instructions. */
#define CSR_WRITE(csr, source) .insn i 0x73, 1, zero, source, csr
#define CSR_READ(target, csr) .insn i 0x73, 2, target, zero, csr
#define MSTATUS 0x300
#define MIE 0x304
#define MTVEC 0x305
#define MCYCLE (0xb00 - 0x1000)
#define EXTERNAL_INTERRUPT 0x800

    .section .reset, "ax"
    .globl reset
reset:
    CSR_WRITE(MSTATUS, zero)
    li t0, EXTERNAL_INTERRUPT
    CSR_WRITE(MIE, t0)
    la t0, trap
    CSR_WRITE(MTVEC, t0)
    la sp, stack_top
    tail start

    .balign 4
trap:
    la sp, stack_top
    tail fault

    .section .text.riscv_cycles, "ax"
    .globl riscv_cycles
riscv_cycles:
    CSR_READ(a0, MCYCLE)
    ret
