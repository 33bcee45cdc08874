.PHONY: bench-arm-paper
bench-arm-paper: ## what each optimisation of the ARM paper gains, beside the paper's figures
	@$(INSTALL) meter
	@$(PYTHON) -m tools.meter.paper

# The paper's multipliers with its baselines. The meter calls them by name, so all are kept.
PAPER_FLAGS := -Isrc -fno-schedule-insns -Wl,--no-gc-sections -u saber_toom_add
PAPER_FLAGS_m4 := -u saber_m4_base

paper-image-%: library-%
	@$(call link_image,$*,$(PAPER_FLAGS) $(PAPER_FLAGS_$*) tools/meter/paper.c,build/images/$*-paper.elf)
