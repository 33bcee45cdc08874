.PHONY: report
report: ## measure every core, profile and level, and redraw the docs' tables and plots [CHANGED=1]
	@$(INSTALL) meter plot
	@$(PYTHON) -m bench.report $(if $(CHANGED),--changed)

generation-image-%: library-%
	@mkdir -p build/images
	@build/$*/cc -Isrc bench/generation.c -T bench/image.ld -o build/images/$*-generation.elf
