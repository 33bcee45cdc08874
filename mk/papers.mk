.PHONY: bench-arm-paper
bench-arm-paper: ## what each optimisation of the ARM paper gains, beside the paper's figures
	@$(INSTALL) meter
	@$(PYTHON) -m bench.paper

# The paper's multipliers with its baselines. The meter calls them by name, so all are kept.
PAPER_SYMBOLS_m4 := -u saber_m4_base

paper-image-%: library-%
	@mkdir -p build/images
	@build/$*/cc -Isrc -fno-schedule-insns -Wl,--no-gc-sections -u saber_toom_add $(PAPER_SYMBOLS_$*) \
	    bench/paper.c -T bench/image.ld -o build/images/$*-paper.elf.$$$$ && \
	    mv build/images/$*-paper.elf.$$$$ build/images/$*-paper.elf
