# Every target in LINTS is part of `make lint`.
LINTS += lint-python lint-format lint-shell
sources = $(wildcard $(shell git ls-files --cached --others --exclude-standard $(1)))

.PHONY: lint lint-python lint-format lint-shell
.SECONDEXPANSION:
lint: $$(LINTS) ## run the linters and the type checker

lint-python: deps
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check --quiet
	$(VENV)/bin/mypy

lint-format: deps
	@clang-format --dry-run --Werror $(call sources,'*.c' '*.h' '*.cpp')

lint-shell: deps
	shellcheck .ci/run $(call sources,'*.sh')
