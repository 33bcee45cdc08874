/* 16 KB of flash, whose end holds the keys, and 2 KB of RAM. */
MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 0x3300
    KEYS (r) : ORIGIN = 0x3300, LENGTH = 16K - 0x3300
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 2K
}

keys = ORIGIN(KEYS);
least_stack = 400;
