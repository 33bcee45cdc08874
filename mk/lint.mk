# Every target in LINTS is part of `make lint`. The many short jobs of lint-tidy come last, so that
# no core waits for a long one.
QUICK_LINTS := lint-python lint-format lint-shell
LINTS += $(QUICK_LINTS)

SOURCE_FOLDERS = $(wildcard catalog examples firmware include proofs python rtl src tests tools)
sources = $(sort $(foreach suffix,$(1),$(shell find $(SOURCE_FOLDERS) -name '*.$(suffix)')))

.PHONY: lint format lint-tools $(QUICK_LINTS) lint-tidy
.SECONDEXPANSION:
lint: $$(LINTS) lint-tidy ## run the linters and the type checker

format: lint-tools ## lay out the C and the Python, and sort the imports, as the linters expect
	$(VENV)/bin/ruff check --quiet --select I --fix
	$(VENV)/bin/ruff format --quiet
	@$(VENV)/bin/clang-format -i $(call sources,c h cpp)

lint-tools:
	@$(INSTALL) check

# mypy reads the libraries that the tools import, but needs none of the programs that they run.
IMPORTED := $(filter-out route.txt synthesis.txt soc.txt hardware-test.txt,$(notdir $(wildcard deps/*.txt)))

lint-python: lint-tools
	@$(INSTALL) $(IMPORTED)
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check --quiet
	$(VENV)/bin/mypy

lint-format: lint-tools
	@$(VENV)/bin/clang-format --dry-run --Werror $(call sources,c h cpp)

# Each file is read as for the machine that it runs on. The bound on the analyser's paths keeps the
# unrolled kernels from taking minutes.
TIDY_FLAGS = -std=c11 -Iinclude -Isrc -Ifirmware -Irtl/driver -DPROFILE=small -DSET=saber \
    -Xclang -analyzer-config -Xclang max-nodes=10000
tidy/src/arch/rv32/% tidy/firmware/boards/fe310/% tidy/firmware/boards/ch32v003/% tidy/rtl/soc/%: MACHINE = --target=riscv32 -march=rv32imac -ffreestanding
tidy/src/arch/rv32i/%: MACHINE = --target=riscv32 -march=rv32i -ffreestanding
tidy/src/arch/armv7em/% tidy/firmware/boards/stm32f4/% tidy/firmware/boards/an505/%: MACHINE = --target=thumbv7em-none-eabi -ffreestanding
tidy/src/arch/armv6m/% tidy/firmware/boards/microbit/%: MACHINE = --target=thumbv6m-none-eabi -ffreestanding
tidy/firmware/programs/masked_port.c: MACHINE = -DPORT_MASKED_SET=saber
tidy/tools/meter/image_%: MACHINE = -UPROFILE -DPROFILE=tiny
tidy/src/arch/aarch64/%: MACHINE = --target=aarch64-linux-gnu -ffreestanding
tidy/python/% tidy/tools/meter/binding.c: MACHINE = $(BINDING_FLAGS)

lint-tidy: $(addprefix tidy/,$(call sources,c))

tidy/%: deps
	@clang-tidy --quiet $* -- $(TIDY_FLAGS) $(MACHINE) 2>/dev/null

lint-shell: lint-tools
	shellcheck .ci/run $(call sources,sh)
