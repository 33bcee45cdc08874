cmake_minimum_required(VERSION 3.18)
file(STRINGS include/saber/saber.h version REGEX "define SABER_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(saber VERSION ${version} LANGUAGES C ASM)

string(COMPARE EQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" top_level)
option(SABER_WERROR "Treat warnings as errors" OFF)
option(SABER_INSTALL "Install the library, its headers and its package files" ${top_level})

# A firmware tree may name its core in CMAKE_C_FLAGS alone, or with add_compile_options.
get_directory_property(inherited COMPILE_OPTIONS)
string(GENEX_STRIP "${inherited}" inherited)
string(REGEX REPLACE ";|SHELL:" " " inherited "${inherited}")
set(CMAKE_ASM_FLAGS "${CMAKE_C_FLAGS} ${CMAKE_ASM_FLAGS}")

# The public header decides the back end, so that it and the library cannot disagree.
include(CheckSymbolExists)
set(CMAKE_REQUIRED_FLAGS "${inherited} -w")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(folders src/kem src/wide src/sym src/mul)
include(cmake/generated/back_ends.cmake)
foreach(arch ${back_ends})
  string(TOUPPER "SABER_ARCH_${arch}" macro)
  check_symbol_exists(${macro} "${PROJECT_SOURCE_DIR}/include/saber/core.h" ${macro})
  if(${macro})
    list(APPEND folders src/arch/${arch})
  endif()
endforeach()

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(saber ${sources})
add_library(saber::saber ALIAS saber)
foreach(folder ${folders})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.S)
  target_sources(saber PRIVATE ${sources})
endforeach()
target_include_directories(saber PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_compile_features(saber PRIVATE c_std_11)
# Programs hold copies of the sets and profiles that they name, so SOVERSION follows those structs.
set_target_properties(saber PROPERTIES C_VISIBILITY_PRESET hidden VERSION ${version} SOVERSION 0)

target_compile_definitions(saber PRIVATE $<$<CONFIG:Debug>:SABER_DEBUG>)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  set(flags -Wall -Wextra -Wconversion -ffreestanding -ffunction-sections -fdata-sections)
  # Speed, and the depth of the stack to clear, are measured at -O2. It replaces Release's own -O3,
  # but not a level that the user chose.
  string(TOUPPER "CMAKE_C_FLAGS_${CMAKE_BUILD_TYPE}" of_type)
  string(REPLACE "-O3 -DNDEBUG" "" of_type "${${of_type}}")
  set(chosen " -O2 ${CMAKE_C_FLAGS} ${of_type} ${inherited}")
  string(REGEX REPLACE ".* (-O[^ ]*).*" "\\1" level "${chosen}")
  list(APPEND flags $<$<OR:$<CONFIG:>,$<CONFIG:Release>>:${level}>)
  if(NOT level STREQUAL "-O2" OR chosen MATCHES " -flto" OR CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    list(APPEND flags -DSABER_OTHER_FLAGS)
  endif()
  if(SABER_WERROR)
    list(APPEND flags -Werror)
  endif()
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # Scheduling before register allocation makes the unrolled kernels spill.
    list(APPEND flags -fno-schedule-insns)
  endif()
  target_compile_options(saber PRIVATE "$<$<COMPILE_LANGUAGE:C>:${flags}>")
endif()

if(SABER_INSTALL)
  include(cmake/package/install.cmake)
endif()

if(top_level)
  # `cc` compiles and links a program against this build of the library.
  configure_file(cmake/cc.in cc @ONLY)
endif()
