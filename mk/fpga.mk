# The SoC on an FPGA board.
FPGA ?= ulx3s
FPGAS := ulx3s
FPGA_FIRMWARE := build/firmware/fpga-driver

LINTS += lint-fpga
.PHONY: fpga-firmware lint-fpga bitstream

# The board's processor has no compressed instructions.
fpga-firmware: SOC_CORE = rv32i
fpga-firmware: reset_of_rv32i = $(reset_of_rv32)
fpga-firmware:
	@$(INSTALL) build rv32i hardware soc
	@$(MAKE) library-rv32i
	@$(call link_for_soc,$(SOC_DRIVER_PROGRAM),$(FPGA_FIRMWARE))

lint-fpga: deps fpga-firmware
	@$(PYTHON) -m tools.hw.ulx3s lint $(CONFIG) $(FPGA_FIRMWARE).bin

bitstream: ## build the SoC with its firmware for an FPGA board, and print the file's path [FPGA= CONFIG=]
	@$(call require,FPGA,$(FPGAS))$(call require,CONFIG,$(CONFIGS))
	@$(INSTALL) synthesis route
	@$(MAKE) fpga-firmware
	@$(PYTHON) -m tools.hw.$(FPGA) bitstream $(CONFIG) $(FPGA_FIRMWARE).bin
