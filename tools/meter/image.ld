/* For programs that only the emulator runs: no start-up code, and whatever is named bench_* stays. */
PHDRS {
    flash PT_LOAD FLAGS(5);
    ram PT_LOAD FLAGS(6);
}

SECTIONS {
    .text 0x08000000 : { KEEP(*(.text.bench_*)) *(.text .text.*) } :flash
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } :flash
    .data 0x20000000 : { *(.data .data.* .sdata .sdata.*) } :ram
    .bss : { *(.bss .bss.* .sbss .sbss.*) } :ram
    /DISCARD/ : { *(.ARM.exidx* .eh_frame) }
}
