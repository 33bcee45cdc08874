# The SoC on an FPGA board.
FPGA ?= ulx3s
FPGAS := ulx3s

LINTS += lint-fpga
.PHONY: lint-fpga bitstream

lint-fpga: deps soc-images
	@$(PYTHON) -m tools.hw.ulx3s lint $(CONFIG) $(SOC_DRIVER).bin

bitstream: ## build the SoC with its firmware for an FPGA board, and print the file's path [FPGA= CONFIG=]
	@$(call require,FPGA,$(FPGAS))$(call require,CONFIG,$(CONFIGS))
	@$(INSTALL) synthesis route
	@$(MAKE) soc-images
	@$(PYTHON) -m tools.hw.$(FPGA) bitstream $(CONFIG) $(SOC_DRIVER).bin
