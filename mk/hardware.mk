CONFIG ?= smop8
CONFIGS := $(shell sed -n 's/^ *"\([a-z0-9]*\)": *return.*/\1/p' rtl/saber_config_pkg.sv)
HW = $(INSTALL) hardware && $(PYTHON) -m tools.hw

LINTS += lint-rtl
.PHONY: lint-rtl generate-rtl

lint-rtl:
	@$(HW) lint $(CONFIGS)

generate: generate-rtl
generate-rtl:
	@$(HW).generate
