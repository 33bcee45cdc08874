/* Follows a board's memory.ld, which gives FLASH and RAM.
 * The stack has all spare RAM, and lies lowest: an overflow faults, and overwrites nothing. */
ENTRY(reset)
PROVIDE(least_stack = 2304);

PHDRS {
    code PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
}

SECTIONS {
    .text : {
        KEEP(*(.reset))
        *(.text .text.*)
        *(.rodata .rodata.* .srodata .srodata.*)
        . = ALIGN(16);
    } >FLASH :code

    .stack (NOLOAD) : {
        . += MAX(LENGTH(RAM), static_ram) - static_ram;
        stack_top = .;
    } >RAM :NONE

    .data : ALIGN(16) {
        data_start = .;
        *(.data .data.* .sdata .sdata.*)
        . = ALIGN(16);
        data_end = .;
    } >RAM AT>FLASH :data
    data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(16) {
        bss_start = .;
        *(.bss .bss.* .sbss .sbss.*)
        . = ALIGN(16);
        bss_end = .;
        *(.noinit)
        . = ALIGN(16);
    } >RAM :NONE

    /DISCARD/ : { *(.ARM.exidx* .eh_frame) }
}

static_ram = SIZEOF(.data) + SIZEOF(.bss);
ASSERT(static_ram + least_stack <= LENGTH(RAM),
       "This program does not fit in the board's RAM: choose a smaller PROFILE.")
