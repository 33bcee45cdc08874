include(${CMAKE_CURRENT_LIST_DIR}/generated/m0.cmake)
