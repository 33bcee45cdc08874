# This machine, under AddressSanitizer and UndefinedBehaviorSanitizer, with the kernels' asserts.
set(CMAKE_C_COMPILER gcc)
set(CMAKE_C_FLAGS_INIT "-fPIC -O1 -g1 -DSABER_DEBUG -fsanitize=address,undefined -fno-sanitize-recover=all")
