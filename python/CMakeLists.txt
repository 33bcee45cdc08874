# The extension module, as scikit-build-core builds it.
cmake_minimum_required(VERSION 3.26)
project(saber_kem LANGUAGES C)

# A free-threaded CPython lacks the stable ABI, and scikit-build-core then names no component.
if(SKBUILD_SABI_COMPONENT)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter ${SKBUILD_SABI_COMPONENT})
  set(abi USE_SABI 3.11)
else()
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
endif()

set(BUILD_SHARED_LIBS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
string(REPLACE -O3 -O2 CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}") # as tested and measured
add_subdirectory(.. library EXCLUDE_FROM_ALL)

file(GLOB sources CONFIGURE_DEPENDS binding/*.c)
python_add_library(_native MODULE WITH_SOABI ${abi} ${sources})
target_link_libraries(_native PRIVATE saber::saber)
set_target_properties(_native PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)
if(LINUX)
  # Another copy of the library in the process must not stand in for this one.
  target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS _native DESTINATION saber_kem)
