# Cortex-M4 under the hard-float calling convention. The library still leaves the FPU alone.
set(compiler arm-none-eabi-gcc)
set(machine "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
