BOARD ?= fe310
PROGRAM ?= port
MEMORY ?= memory

PORT_SOURCES := firmware/port.c firmware/line.c
PROGRAMS += port demo exchange records expanded
sources_of_port := firmware/programs/port.c firmware/port.c
sources_of_port-masked = firmware/programs/masked_port.c firmware/port.c firmware/coins.c \
    -DPORT_MASKED_SET=$(masked_set_of_$(BOARD)) $(masked_flags_of_$(BOARD))
# Its tables lie in RAM, which leaves less than the usual reserve. This port uses 1,040 bytes there.
masked_flags_of_fe310 := -Wl,--defsym=least_stack=1056
sources_of_demo := firmware/programs/demo.c firmware/coins.c
sources_of_exchange := firmware/programs/exchange.c
sources_of_records := tests/firmware/records.c
sources_of_expanded := tests/firmware/expanded.c

BOARD_CORE = $(core_of_$(BOARD))
require_board = $(call require,BOARD,$(BOARDS))$(call require,PROFILE,$(PROFILES))$(call require,SET,$(SETS))

# $(call link_firmware,core,sources and flags,memory.ld,image), whole or not at all.
link_firmware = mkdir -p $(dir $(4)) && build/$(1)/cc -g -Ifirmware \
    -DPROFILE=$(call c_name,$(PROFILE)) -DSET=$(call c_name,$(SET)) \
    $(reset_of_$(1)) firmware/start.c firmware/line.c $(2) -T $(3) -T firmware/sections.ld \
    -o $(4).$$$$ && mv $(4).$$$$ $(4)
# $(call link_for_board,sources and flags,image)
link_for_board = $(call link_firmware,$(BOARD_CORE),firmware/boards/$(BOARD)/board.c \
    $(1),firmware/boards/$(BOARD)/$(MEMORY).ld,$(2))

# $(call firmware_of,program,board); the test port serves every set.
firmware_of = build/firmware/$(2)-$(1)-$(PROFILE)$(if $(filter-out port,$(1)),-$(SET))$(KIND:%=-%)$(MEMORY:memory%=%)
FIRMWARE = $(call firmware_of,$(PROGRAM),$(BOARD))

.PHONY: firmware firmware-elf serve demo $(BOARDS:%=serve-%)
firmware: firmware-elf ## build .elf, .hex and .bin files to flash [BOARD= PROFILE= PROGRAM= SET= KIND=masked]
	@$(objcopy_of_$(BOARD_CORE)) -O ihex $(FIRMWARE).elf $(FIRMWARE).hex
	@$(objcopy_of_$(BOARD_CORE)) -O binary $(FIRMWARE).elf $(FIRMWARE).bin
	@printf '%s\n' $(addprefix $(FIRMWARE),.hex .bin)

firmware-elf:
	@$(require_board)$(call require,PROGRAM,$(PROGRAMS))
	@$(if $(KIND),$(call require,KIND,masked)$(call require,PROGRAM,port))
	@$(MAKE) library-$(BOARD_CORE)
	@$(call link_for_board,$(sources_of_$(PROGRAM)$(KIND:%=-%)),$(FIRMWARE).elf)
	@echo $(FIRMWARE).elf

# To add a TARGET, define serve-NAME and add NAME to SERVE_TARGETS, in any file.
SERVE_TARGETS += $(BOARDS)

serve: ## speak the device protocol on standard input and output: TARGET= [PROFILE= CONFIG= KIND=masked WAVES=]
	@$(call require,TARGET,$(if $(KIND),$(BOARDS),$(sort $(SERVE_TARGETS))))
	@$(if $(WAVES),$(if $(filter $(TARGET),$(CONFIGS) soc soc-software),,\
	    $(error TARGET=$(TARGET) runs no RTL, so it has no WAVES)))
	@$(MAKE) serve-$(TARGET)

$(BOARDS:%=serve-%): serve-%:
	@$(INSTALL) build $(core_of_$*) $* $(if $(KIND),meter)
	@$(MAKE) firmware-elf BOARD=$* PROGRAM=port >/dev/null </dev/null
	@exec $(if $(KIND),env $(PYTHON) -m tools.emulator.serve_seeded,python3 -m tools.emulator.serve) \
	    $* $(call firmware_of,port,$*).elf

demo: ## install what is needed, then exchange a key with an emulated board [BOARD= PROFILE= SET=]
	@$(require_board)
	@$(INSTALL) build $(BOARD_CORE) $(BOARD) meter
	@$(MAKE) firmware-elf PROGRAM=demo >/dev/null
	@$(PYTHON) -m tools.emulator.demo $(BOARD) $(call firmware_of,demo,$(BOARD)).elf $(PROFILE) $(SET)
