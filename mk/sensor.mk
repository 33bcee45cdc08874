# The example in examples/sensor.
SENSOR = build/sensor/$(SET)
SENSOR_SERVER = $(PYTHON) examples/sensor/server.py $(SENSOR)
MONOCYPHER := build/sensor/monocypher
SENSOR_INCLUDES = -I$(SENSOR) -isystem $(MONOCYPHER)

$(MONOCYPHER)/monocypher.c: examples/sensor/monocypher.txt
	@echo "Downloading Monocypher from PyPI into $(@D)" >&2
	@rm -rf $(@D) && mkdir -p $(@D)
	@$(VENV)/bin/python -m pip download --quiet --disable-pip-version-check --no-deps -r $< -d $(@D) >&2
	@tar -xmzf $(@D)/*.tar.gz -C $(@D) --strip-components=1 --no-same-owner

.PHONY: sensor sensor-sources
sensor-sources:
	@$(MAKE) extension $(MONOCYPHER)/monocypher.c
	@mkdir -p $(SENSOR)
	@chmod go= $(SENSOR) && $(SENSOR_SERVER) --provision $(SET) attic >$(SENSOR)/provisioned.inc

tidy/examples/sensor/sensor.c: sensor-sources
tidy/examples/sensor/%: MACHINE = $(SENSOR_INCLUDES)

sensor: ## an emulated sensor sends encrypted readings to a server [BOARD= PROFILE= SET=]
	@$(require_board)
	@$(INSTALL) build host python meter $(BOARD_CORE) $(BOARD)
	@$(MAKE) sensor-sources library-$(BOARD_CORE)
	@$(call link_for_board,$(SENSOR_INCLUDES) examples/sensor/sensor.c \
	    firmware/coins.c -Wno-conversion $(MONOCYPHER)/monocypher.c,$(SENSOR)/$(BOARD).elf)
	@$(SENSOR_SERVER) -- env $(PYTHON) -m tools.emulator.run $(BOARD) $(SENSOR)/$(BOARD).elf
