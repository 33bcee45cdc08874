# Shared by the toolchain files, which set `compiler` and `machine`. No C library is linked.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_COMPILER ${compiler})
set(CMAKE_C_FLAGS_INIT "${machine} -ffreestanding")
set(CMAKE_ASM_FLAGS_INIT "${machine}")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-nostdlib")
