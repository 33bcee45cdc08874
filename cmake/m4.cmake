# Release 0.1 had this toolchain file here, and builds may still name it.
include(${CMAKE_CURRENT_LIST_DIR}/generated/m4.cmake)
