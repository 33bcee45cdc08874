# This machine, under AddressSanitizer and UndefinedBehaviorSanitizer.
set(CMAKE_C_COMPILER gcc)
set(CMAKE_C_FLAGS_INIT "-fPIC -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all")
