# Cortex-M3. It runs the Cortex-M0's kernels, since its long multiply is not constant time.
set(compiler arm-none-eabi-gcc)
set(machine "-mcpu=cortex-m3 -mthumb")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
