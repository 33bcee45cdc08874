/* SRAM1 alone: the core reaches SRAM2 more slowly. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 512K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 112K
}
