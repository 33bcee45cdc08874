include(${CMAKE_CURRENT_LIST_DIR}/generated/rv32.cmake)
