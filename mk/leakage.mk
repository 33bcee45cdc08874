# Built for this machine's own vectors, whole or not at all.
build/leakage/replay.so: tools/leakage/replay.c
	@$(INSTALL) host
	@mkdir -p $(@D) && cc -O3 -march=native $(if $(filter x86_64,$(shell uname -m)),-mprefer-vector-width=512) \
	    -Wall -Wextra -Werror -shared -fPIC $< -o $@.$$$$ && mv $@.$$$$ $@
