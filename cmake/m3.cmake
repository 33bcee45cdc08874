include(${CMAKE_CURRENT_LIST_DIR}/generated/m3.cmake)
