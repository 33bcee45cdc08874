# RV32EC, with sixteen registers and no multiplier.
set(compiler riscv64-unknown-elf-gcc)
set(machine "-march=rv32ec -mabi=ilp32e -msmall-data-limit=0")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
