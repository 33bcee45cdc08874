/* No interrupt is enabled, and no register of the privileged architecture is touched. */
    .section .reset, "ax"
    .globl reset
reset:
    la sp, stack_top
    tail start
