# build/NAME holds the library as its toolchain file builds it, and `cc`, which links against it.
CORE ?= rv32
PROFILE ?= fast
SET ?= saber

# $(call require,VARIABLE,choices) stops with the choices unless the variable is one of them.
require = $(if $(and $(filter 1,$(words $($(1)))),$(filter $($(1)),$(2))),,\
    $(error $(1)=$($(1)) is not one of: $(2)))
c_name = $(subst -,_,$(1))

.PHONY: library image bench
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

WITHOUT_LINUX := -nostdlib -Wl,--entry=0,--build-id=none

# $(call link_image,core,sources and flags,image) for the meter, whole or not at all.
link_image = mkdir -p $(dir $(3)) && build/$(1)/cc $(2) -T tools/meter/image.ld -o $(3).$$$$ \
    $(if $(filter $(1),$(BARE_CORES)),,$(WITHOUT_LINUX)) && mv $(3).$$$$ $(3)

# ONLY=keygen+decaps leaves the other function out: the linker keeps only names like bench_*.
OPERATIONS := keygen encaps decaps
# Each KIND has other calls behind its functions: tools/meter/image_KIND.c.
KINDS := $(patsubst tools/meter/image_%.c,%,$(wildcard tools/meter/image_*.c))
IMAGE = build/images/$(CORE)-$(PROFILE)-$(SET)$(KIND:%=-%)$(ONLY:%=-%).elf
omitted = $(if $(ONLY),$(filter-out $(subst +, ,$(ONLY)),$(OPERATIONS)))

image: ## write build/images/CORE-PROFILE-SET.elf, the library behind three functions [KIND= ONLY=]
	@$(if $(KIND),$(call require,KIND,$(KINDS)))
	@$(foreach OPERATION,$(subst +, ,$(ONLY)),$(call require,OPERATION,$(OPERATIONS)))
	@$(call require,CORE,$(sort $(CORES) $(BARE_CORES)))$(call require,PROFILE,$(PROFILES))$(call require,SET,$(SETS))
	@$(MAKE) library-$(CORE)
	@$(call link_image,$(CORE),-DPROFILE=$(call c_name,$(PROFILE)) -DSET=$(call c_name,$(SET)) \
	    $(foreach name,$(omitted),-Dbench_$(name)=omitted_$(name)) tools/meter/image$(KIND:%=_%).c,$(IMAGE))

# Of CORE, PROFILE and SET, those that are not given range over their usual values.
given = $(if $(filter-out file,$(origin $(1))),$(call require,$(1),$(3))--$(2) $($(1)))

bench: ## cycles, RAM, code size and a profile by function [CORE= PROFILE= SET= MODEL=]
	@$(INSTALL) meter
	@$(PYTHON) -m tools.meter $(call given,CORE,core,$(CORES)) $(call given,PROFILE,profile,$(PROFILES)) \
	    $(call given,SET,set,$(SETS)) $(if $(MODEL),--model $(MODEL))
