.PHONY: report
report: ## measure every core, profile and level, and redraw the docs' tables and plots [CHANGED=1]
	@$(INSTALL) meter plot
	@$(PYTHON) -m tools.report $(if $(CHANGED),--changed)

generation-image-%: library-%
	@$(call link_image,$*,-Isrc tools/meter/generation.c,build/images/$*-generation.elf)
