# This machine. Position-independent, so that the tests can load it.
set(CMAKE_C_FLAGS_INIT -fPIC)
