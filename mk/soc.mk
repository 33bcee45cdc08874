# The SoC. It runs one of two images: the coprocessor's driver, or the software library.
SOC = $(PYTHON) -m tools.hw.soc
SOC_DRIVER := build/firmware/soc-driver
SOC_DRIVER_FLAGS := -Irtl/driver -DSABER_HW_DMA -DSABER_HW_MAPPED -flto
SOC_DRIVER_PROGRAM = $(SOC_DRIVER_FLAGS) rtl/soc/main.c firmware/port.c $(DRIVER_SOURCES)
SOC_CORE = rv32
SOC_LIBRARY = build/firmware/soc-port-$(PROFILE)

# $(call link_for_soc,sources and flags,image without its suffix)
link_for_soc = $(call link_firmware,$(SOC_CORE),rtl/soc/board.c $(1),rtl/soc/memory.ld,$(2).elf) && \
    $(objcopy_of_rv32) -O binary $(2).elf $(2).$$$$ && mv $(2).$$$$ $(2).bin

LINTS += lint-soc
SERVE_TARGETS += soc soc-software
.PHONY: lint-soc soc-images serve-soc serve-soc-software soc-report

lint-soc: deps
	@$(SOC) lint --configs $(CONFIG)

soc-images:
	@$(call require,CONFIG,$(CONFIGS))$(call require,PROFILE,$(PROFILES))
	@$(INSTALL) build rv32 hardware soc
	@$(MAKE) library-rv32
	@$(call link_for_soc,$(SOC_DRIVER_PROGRAM),$(SOC_DRIVER))
	@$(call link_for_soc,$(sources_of_port),$(SOC_LIBRARY))

build/firmware/soc-test-driver.bin: soc-images
	@$(call link_for_soc,$(SOC_DRIVER_FLAGS) tests/firmware/soc_driver.c rtl/driver/saber_hw.c,$(basename $@))

serve-soc: soc-images
	@$(SOC) serve $(SOC_DRIVER).bin --configs $(CONFIG)

serve-soc-software: soc-images
	@$(SOC) serve $(SOC_LIBRARY).bin --configs $(CONFIG)

# Only the whole report goes into the manual.
SOC_PAGE = $(if $(filter-out file,$(origin CONFIG) $(origin SET) $(origin PROFILE)),,--page docs/soc.md)

soc-report: soc-images ## each coprocessor's speed-up on the SoC, in RTL cycles [CONFIG= SET= PROFILE=]
	@$(SOC) report $(SOC_DRIVER).bin $(SOC_LIBRARY).bin $(SOC_PAGE) \
	    $(or $(call given,CONFIG,configs,$(CONFIGS)),--configs $(CONFIGS)) \
	    $(call given,SET,set,lightsaber saber firesaber)
