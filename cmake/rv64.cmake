# RV64IMAC.
set(compiler riscv64-unknown-elf-gcc)
set(machine "-march=rv64imac -mabi=lp64 -mcmodel=medany -msmall-data-limit=0")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
