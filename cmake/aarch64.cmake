include(${CMAKE_CURRENT_LIST_DIR}/generated/aarch64.cmake)
