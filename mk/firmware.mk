# To add a TARGET, define serve-NAME and add NAME to SERVE_TARGETS, in any file.
PORT_SOURCES := firmware/port.c firmware/line.c

.PHONY: serve
serve: ## speak the device protocol on standard input and output: TARGET= [PROFILE= CONFIG=]
	@$(call require,TARGET,$(sort $(SERVE_TARGETS)))
	@$(MAKE) serve-$(TARGET)
