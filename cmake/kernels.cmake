# The sources choose their kernels. This passes on what they cannot see, and prints their choice.

# -DSABER_ARCH_NAME=ON insists on those kernels. Release 0.1 cached its own guess under that name.
include(${CMAKE_CURRENT_LIST_DIR}/generated/back_ends.cmake)
foreach(back_end ${back_ends})
  string(TOUPPER "SABER_ARCH_${back_end}" option)
  get_property(type CACHE ${option} PROPERTY TYPE)
  if(${option} AND NOT type STREQUAL "INTERNAL")
    target_compile_definitions(saber PRIVATE ${option}=1)
  endif()
endforeach()

# No macro tells of a reserved register or of execute-only code. Generator expressions are
# evaluated last, so they find such a flag wherever it comes from.
set(unsuited "-ffixed-([rx][0-9]|[astv][0-9]|sb|sl|fp|ip)|-msingle-pic-base|-mpure-code|-mexecute-only")
set(found "$<FILTER:$<TARGET_PROPERTY:COMPILE_OPTIONS>,INCLUDE,${unsuited}>")
string(APPEND found "$<FILTER:$<TARGET_PROPERTY:COMPILE_FLAGS>,INCLUDE,${unsuited}>")
set(hidden_flags "")
if("${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}" MATCHES "${unsuited}")
  set(hidden_flags 1)
endif()
foreach(config ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
  string(TOUPPER "CMAKE_C_FLAGS_${config}" flags)
  if("${${flags}}" MATCHES "${unsuited}")
    string(APPEND hidden_flags $<$<CONFIG:${config}>:1>)
  endif()
endforeach()
target_compile_definitions(saber PRIVATE $<$<BOOL:${SABER_NO_ASM}>:SABER_NO_ASM>
  "$<$<BOOL:${hidden_flags}${found}>:SABER_FLAGS_FORBID_ASM_>")

# Asks the compiler, in a trial with the library's own options, for one configuration.
function(saber_find_kernels result config)
  foreach(property COMPILE_OPTIONS COMPILE_FLAGS COMPILE_DEFINITIONS LINK_LIBRARIES SOURCE_DIR)
    get_property(${property} TARGET saber PROPERTY ${property})
  endforeach()
  set(${result} "those that the flags select at build time" PARENT_SCOPE)
  string(REPLACE "TARGET_PROPERTY:COMPILE_" "" given "${COMPILE_OPTIONS};${COMPILE_DEFINITIONS}")
  if(LINK_LIBRARIES OR given MATCHES "TARGET_")
    return() # A trial knows nothing of other targets.
  endif()

  add_library(saber_trial_${config} INTERFACE IMPORTED)
  set_target_properties(saber_trial_${config} PROPERTIES
    INTERFACE_COMPILE_OPTIONS "${COMPILE_OPTIONS};SHELL:${COMPILE_FLAGS}"
    INTERFACE_COMPILE_DEFINITIONS "${COMPILE_DEFINITIONS}"
    INTERFACE_INCLUDE_DIRECTORIES "${SOURCE_DIR}/include;${SOURCE_DIR}/src")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_TRY_COMPILE_CONFIGURATION ${config})
  try_compile(saber_trial ${CMAKE_CURRENT_BINARY_DIR} ${SOURCE_DIR}/cmake/kernels.c
    LINK_LIBRARIES saber_trial_${config} OUTPUT_VARIABLE output)
  unset(saber_trial CACHE)
  if(output MATCHES "#?error:? \"(SABER_[^\"]*)")
    message(FATAL_ERROR "${CMAKE_MATCH_1}")
  elseif(output MATCHES "saber kernels: ([a-z0-9_]+)")
    set(${result} ${CMAKE_MATCH_1} PARENT_SCOPE)
  endif()
endfunction()

function(saber_print_kernels)
  get_target_property(folder saber SOURCE_DIR)
  foreach(variable CMAKE_C_FLAGS CMAKE_BUILD_TYPE)
    get_directory_property(${variable} DIRECTORY ${folder} DEFINITION ${variable})
  endforeach()
  get_property(several GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(several)
    foreach(config ${CMAKE_CONFIGURATION_TYPES})
      saber_find_kernels(kernels ${config})
      message(STATUS "saber: kernels for ${config}: ${kernels}")
    endforeach()
  else()
    if(NOT CMAKE_BUILD_TYPE)
      set(CMAKE_BUILD_TYPE None)
    endif()
    saber_find_kernels(kernels ${CMAKE_BUILD_TYPE})
    message(STATUS "saber: kernels: ${kernels}")
  endif()
endfunction()

if(CMAKE_VERSION VERSION_LESS 3.19)
  saber_print_kernels()
else() # once the whole project has had its say
  cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL saber_print_kernels)
endif()
