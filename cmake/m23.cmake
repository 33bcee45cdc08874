# Cortex-M23.
set(compiler arm-none-eabi-gcc)
set(machine "-mcpu=cortex-m23 -mthumb -mfloat-abi=soft")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
