# build/NAME holds the library as its toolchain file builds it, and `cc`, which links against it.
CORE ?= rv32
PROFILE ?= fast
SET ?= saber

# $(call require,VARIABLE,choices) stops with the choices unless the variable is one of them.
require = $(if $(and $(filter 1,$(words $($(1)))),$(filter $($(1)),$(2))),,\
    $(error $(1)=$($(1)) is not one of: $(2)))
# Of CORE, PROFILE and SET, those that are not given range over their usual values.
given = $(if $(filter-out file,$(origin $(1))),$(call require,$(1),$(3))--$(2) $($(1)))
c_name = $(subst -,_,$(1))

.PHONY: library
library: library-host ## build build/host/libsaber.a

# NAME+VARIANT is a further build, with the CC, CFLAGS and LDFLAGS given to make.
toolchain = $(firstword $(subst +, ,$*))
toolchain_file = $(or $(wildcard cmake/generated/$(toolchain).cmake),cmake/$(toolchain).cmake)

# The lock lets several makes, as of parallel tests, share a build. CMake keeps the checkout's path
# and the toolchain's flags for good, so a folder that was set up for others starts afresh.
library-%:
	@$(INSTALL) build $(toolchain)
	@mkdir -p build/$*
	@flock build/$*/lock sh -ec 'cd build/$*; \
	    origin=$$(pwd -P; cat ../../$(toolchain_file)); \
	    if ! test -f origin || test "$$origin" != "$$(cat origin)"; then \
	        rm -rf origin CMakeCache.txt CMakeFiles; \
	        cmake -G Ninja -S ../.. -DSABER_WERROR=ON --log-level=WARNING \
	            -DCMAKE_TOOLCHAIN_FILE=$(toolchain_file) >configure.log; \
	        printf "%s\n" "$$origin" >origin; \
	    fi; \
	    ninja --quiet -k 0 >build.log 2>&1 || { cat build.log; exit 1; }' >&2
