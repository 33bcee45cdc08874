# Cortex-M0 and M0+.
set(compiler arm-none-eabi-gcc)
set(machine "-mcpu=cortex-m0 -mthumb")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
