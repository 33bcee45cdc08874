# Cortex-M33.
set(compiler arm-none-eabi-gcc)
set(machine "-mcpu=cortex-m33 -mthumb -mfloat-abi=soft")
include(${CMAKE_CURRENT_LIST_DIR}/bare-metal.cmake)
