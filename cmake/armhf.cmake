include(${CMAKE_CURRENT_LIST_DIR}/generated/armhf.cmake)
