# Every target in LINTS is part of `make lint`. The many short jobs of lint-tidy come last, so that
# no core waits for a long one.
LINTS += lint-python lint-format lint-shell
sources = $(wildcard $(shell git ls-files --cached --others --exclude-standard $(1)))

.PHONY: lint lint-python lint-format lint-tidy lint-shell
.SECONDEXPANSION:
lint: $$(LINTS) lint-tidy ## run the linters and the type checker

lint-python: deps
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check --quiet
	$(VENV)/bin/mypy

lint-format: deps
	@clang-format --dry-run --Werror $(call sources,'*.c' '*.h' '*.cpp')

# Each file is read as for the machine that it runs on. The bound on the analyser's paths keeps the
# unrolled kernels from taking minutes.
TIDY_FLAGS = -std=c11 -Iinclude -Isrc -Ifirmware -Irtl/driver -DPROFILE=small -DSET=saber \
    -Xclang -analyzer-config -Xclang max-nodes=10000
tidy/src/arch/rv32/% tidy/firmware/boards/fe310/% tidy/rtl/soc/%: MACHINE = --target=riscv32 -march=rv32imac -ffreestanding
tidy/src/arch/armv7em/% tidy/firmware/boards/stm32f4/%: MACHINE = --target=thumbv7em-none-eabi -ffreestanding
tidy/src/arch/armv6m/% tidy/firmware/boards/microbit/%: MACHINE = --target=thumbv6m-none-eabi -ffreestanding
tidy/python/% tidy/tools/meter/binding.c: MACHINE = $(BINDING_FLAGS)

lint-tidy: $(addprefix tidy/,$(call sources,'*.c'))

tidy/%: deps
	@clang-tidy --quiet $* -- $(TIDY_FLAGS) $(MACHINE) 2>/dev/null

lint-shell: deps
	shellcheck .ci/run $(call sources,'*.sh')
