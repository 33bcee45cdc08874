# RV32IMAC, as in the SiFive FE310.
set(compiler riscv64-unknown-elf-gcc)
set(machine "-march=rv32imac -mabi=ilp32 -msmall-data-limit=0")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
