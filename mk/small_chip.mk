# The streamed exchange on a CH32V003. QEMU has no such machine, and the test port would not fit.
SMALL_CHIP := firmware/boards/ch32v003
SMALL_IMAGE := build/firmware/ch32v003-streamed.elf

.PHONY: firmware-2k demo-2k
firmware-2k: reset_of_rv32e = $(SMALL_CHIP)/reset.S
firmware-2k: library-rv32e
	@$(call link_firmware,rv32e,$(SMALL_CHIP)/board.c firmware/coins.c \
	    firmware/programs/streamed.c,$(SMALL_CHIP)/memory.ld,$(SMALL_IMAGE))
	@echo $(SMALL_IMAGE)

demo-2k: ## exchange a key with an emulated RV32EC chip that has 2 KB of RAM and 16 KB of flash
	@$(INSTALL) meter
	@$(MAKE) extension
	@$(PYTHON) -m tools.emulator.streamed_demo $$($(MAKE) -s firmware-2k)
