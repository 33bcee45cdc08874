cmake_minimum_required(VERSION 3.18)
file(STRINGS include/saber/saber.h version REGEX "define SABER_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(saber VERSION ${version} LANGUAGES C)

string(COMPARE EQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" top_level)
option(SABER_WERROR "Treat warnings as errors" OFF)
option(SABER_INSTALL "Install the library, its headers and its package files" ${top_level})
option(SABER_NO_ASM "Use C alone, with no assembly or vector intrinsics" OFF)

# Every file is compiled for every core: saber/core.h empties those that do not suit it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(saber ${sources})
add_library(saber::saber ALIAS saber)
target_include_directories(saber PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
if(CMAKE_C_COMPILE_FEATURES) # unknown under CMAKE_C_COMPILER_FORCED, as STM32CubeMX sets it
  target_compile_features(saber PRIVATE c_std_11)
endif()
# Programs hold copies of the sets and profiles that they name, so SOVERSION follows those structs.
set_target_properties(saber PROPERTIES C_VISIBILITY_PRESET hidden VERSION ${version} SOVERSION 0)

target_compile_definitions(saber PRIVATE $<$<CONFIG:Debug>:SABER_DEBUG>)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # Listed as C, so that it gets the very flags of the C, however they are given.
  file(GLOB_RECURSE assembly CONFIGURE_DEPENDS src/*.S)
  target_sources(saber PRIVATE ${assembly})
  set_source_files_properties(${assembly} PROPERTIES LANGUAGE C SKIP_PRECOMPILE_HEADERS ON
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS "-xassembler-with-cpp;$<$<NOT:$<C_COMPILER_ID:GNU>>:-Qunused-arguments>")

  target_compile_options(saber PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${SABER_WERROR}>:-Werror>
    -ffreestanding -ffunction-sections -fdata-sections)
  if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_SIZEOF_VOID_P EQUAL 4)
    # Or at -O0, for Arm Linux, it calls a helper even to divide by 2. Other levels do not change.
    target_compile_options(saber PRIVATE "SHELL:-mllvm -fast-isel=false")
  endif()
  # Speed is measured at -O2. It replaces Release's own -O3, but yields to any level of the user's.
  string(REPLACE "-O3 -DNDEBUG" -DNDEBUG CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
  if(NOT " ${CMAKE_C_FLAGS}" MATCHES " -O")
    string(PREPEND CMAKE_C_FLAGS_RELEASE "-O2 ")
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
      string(PREPEND CMAKE_C_FLAGS "-O2 ")
    endif()
  endif()
endif()

include(cmake/kernels.cmake)

if(SABER_INSTALL)
  include(cmake/package/install.cmake)
endif()

if(top_level)
  # `cc` compiles and links a program against this build of the library.
  configure_file(cmake/cc.in cc @ONLY)
endif()
