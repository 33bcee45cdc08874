/* As on the smallest Cortex-M0 parts. The test of this layout measures the stack by running in it. */
MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 64K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 8K
}
least_stack = 256;
