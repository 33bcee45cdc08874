# The images that tools/meter runs, and what it measures on them.
.PHONY: image bench bench-arm-paper report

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

bench: ## cycles, RAM, code size and a profile by function [CORE= PROFILE= SET= MODEL=]
	@$(INSTALL) meter
	@$(PYTHON) -m tools.meter $(call given,CORE,core,$(CORES)) $(call given,PROFILE,profile,$(PROFILES)) \
	    $(call given,SET,set,$(SETS)) $(if $(MODEL),--model $(MODEL))

bench-arm-paper: ## what each optimisation of the ARM paper gains, beside the paper's figures
	@$(INSTALL) meter
	@$(PYTHON) -m tools.meter.paper

# The paper's multipliers with its baselines. The meter calls them by name, so all are kept.
PAPER_FLAGS := -Isrc -fno-schedule-insns -Wl,--no-gc-sections -u saber_toom_add
PAPER_FLAGS_m4 := -u saber_m4_base

paper-image-%: library-%
	@$(call link_image,$*,$(PAPER_FLAGS) $(PAPER_FLAGS_$*) tools/meter/paper.c,build/images/$*-paper.elf)

report: ## measure every core, profile and level, and redraw the docs' tables and plots [CHANGED=1]
	@$(INSTALL) meter plot
	@$(PYTHON) -m tools.report $(if $(CHANGED),--changed)

generation-image-%: library-%
	@$(call link_image,$*,-Isrc tools/meter/generation.c,build/images/$*-generation.elf)
