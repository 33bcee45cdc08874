/* One RAM of 128 KB holds both. */
MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 96K
    RAM (rw) : ORIGIN = 96K, LENGTH = 32K
}
