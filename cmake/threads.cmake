# This machine, under ThreadSanitizer.
set(CMAKE_C_COMPILER gcc)
set(CMAKE_C_FLAGS_INIT "-O1 -g1 -fsanitize=thread")
