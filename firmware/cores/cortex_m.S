/* Reset and faults on any Cortex-M. Interrupts are never taken; they only end a wfi. So the
 * vector table stops at HardFault, to which every other fault escalates. */
    .syntax unified
    .thumb

    .section .reset, "ax"
    .word stack_top, reset, trap, trap

    .globl reset
    .thumb_func
reset:
    cpsid i
    bl start

    .thumb_func
trap:
    ldr r0, =stack_top
    mov sp, r0
    bl fault
