include(${CMAKE_CURRENT_LIST_DIR}/generated/m4f.cmake)
