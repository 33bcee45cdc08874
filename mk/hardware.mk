# The coprocessor. build/hw/CONFIG holds what is made for one configuration.
CONFIG ?= smop8
DRIVER_SOURCES := rtl/driver/saber_hw.c rtl/driver/saber_hw_port.c
HW = $(INSTALL) hardware && $(PYTHON) -m tools.hw

LINTS += lint-rtl
SERVE_TARGETS += $(CONFIGS)
.PHONY: lint-rtl generate-rtl rtl-files verilog area route route-up5k prove assemble hw-report $(CONFIGS:%=serve-%)

lint-rtl: deps
	@$(INSTALL) check && $(HW).subset
	@$(HW) lint $(CONFIGS)
	@verilator --lint-only -Wall --top-module saber_harness $$($(HW) files smop8) rtl/route/saber_harness.sv
	@$(HW) tidy $(CONFIG)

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
	@$(INSTALL) synthesis route && $(HW) route $(CONFIG)

route-up5k: ## the same on an iCE40 UP5K, which only nano fits; also prints the cells used [CONFIG=]
	@$(call require,CONFIG,$(CONFIGS))
	@$(INSTALL) synthesis route && $(HW) up5k $(CONFIG)

verilog: ## write a coprocessor as one file of plain Verilog, and print its path [CONFIG=]
	@$(call require,CONFIG,$(CONFIGS))
	@$(INSTALL) synthesis && $(HW) verilog $(CONFIG)

prove: ## prove that a locked coprocessor gives no secret to the bus or by DMA [CONFIG=]
	@$(call require,CONFIG,$(CONFIGS))
	@$(INSTALL) synthesis && $(HW) prove $(CONFIG)

assemble: ## print the words of a program for the coprocessor: SOURCE= [SET= CONFIG=]
	@$(HW).asm --set $(SET) $(if $(filter file,$(origin CONFIG)),,--config $(CONFIG)) \
	    "$(or $(SOURCE),$(error name a file with SOURCE=))"

MEASURE ?= cycles area mhz
hw-report: ## measure the coprocessors, and rewrite their tables and plots [CONFIGS= MEASURE= STALE=1]
	@$(INSTALL) synthesis route plot && $(HW).report --configs $(CONFIGS) --measure $(MEASURE) \
	    $(if $(filter-out 0,$(STALE)),--stale)
