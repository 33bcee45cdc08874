# Cortex-M4, with or without an FPU.
set(compiler arm-none-eabi-gcc)
set(machine "-mcpu=cortex-m4 -mthumb -mfloat-abi=soft")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
