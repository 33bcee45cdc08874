# The coprocessor. build/hw/CONFIG holds what is made for one configuration.
CONFIG ?= smop8
CONFIGS := $(shell sed -n 's/^ *"\([a-z0-9]*\)": *return.*/\1/p' rtl/saber_config_pkg.sv)
DRIVER_SOURCES := rtl/driver/saber_hw.c rtl/driver/saber_hw_port.c
HW = $(INSTALL) hardware && $(PYTHON) -m tools.hw

LINTS += lint-rtl
SERVE_TARGETS += $(CONFIGS)
.PHONY: lint-rtl generate-rtl rtl-files area route $(CONFIGS:%=serve-%)

lint-rtl:
	@$(HW) lint $(CONFIGS)

generate: generate-rtl
generate-rtl:
	@$(HW).generate

rtl-files: ## print the SystemVerilog files of a coprocessor, in order [CONFIG=]
	@$(call require,CONFIG,$(CONFIGS))
	@$(HW) files $(CONFIG)

$(CONFIGS:%=serve-%): serve-%: library-host
	@simulator=$$($(HW) simulator $*) && server=build/hw/$*/serve && \
	    build/host/cc -Ifirmware -Irtl/driver rtl/sim/serve.c $(DRIVER_SOURCES) $(PORT_SOURCES) \
	        "$$simulator" -o $$server.$$$$ && mv $$server.$$$$ $$server && exec $$server $*

area: ## count a coprocessor's LUTs, flip-flops, DSPs and block RAMs with Yosys [CONFIG=]
	@$(call require,CONFIG,$(CONFIGS))
	@$(INSTALL) synthesis && $(HW) area $(CONFIG)

route: ## place and route a coprocessor on an ECP5-85k, and print its frequency [CONFIG=]
	@$(call require,CONFIG,$(CONFIGS))
	@$(INSTALL) synthesis hw-report && $(HW) route $(CONFIG)
