/* SSRAM1 and SSRAM2 at their secure addresses, where the core starts. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 512K
    RAM (rw) : ORIGIN = 0x38000000, LENGTH = 128K
}
