# Fuzzing and soaking.
FUZZ_SECONDS ?= 600
FUZZ_CLANG := clang -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
    -Wall -Wextra -Werror

# Each program that drives the C API has a twin, NAME-planted, with the faults of planted.c.
PLANTED := tests/library/planted.c -Wl,--wrap=saber_decaps_batch,--wrap=saber_decaps_expanded

.PHONY: fuzz fuzz-api fuzz-port fuzz-python soak fuzzer-api soaker-host soaker-threads

fuzz: ## fuzz the C API, the test port's parser and the Python readers [FUZZ_SECONDS=600 each]
	@$(MAKE) fuzz-api
	@$(MAKE) fuzz-port
	@$(MAKE) fuzz-python

fuzz-api: fuzzer-api ## fuzz the C API under AddressSanitizer and UBSan [FUZZ_SECONDS=600]
	@mkdir -p build/fuzz-api/corpus
	build/fuzz-api/fuzzer build/fuzz-api/corpus -max_len=96 -len_control=0 -print_final_stats=1 \
	    -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=build/fuzz-api/

fuzzer-api: library-sanitized
	@$(INSTALL) fuzz-port
	@flock build/sanitized/lock $(MAKE) -s build/fuzz-api/fuzzer

# All the library is sanitized. Only the files that branch on their arguments report coverage.
FUZZ_CC := $(FUZZ_CLANG) -I$(CURDIR)/include -I$(CURDIR)/src
FUZZ_SOURCES := tests/library/fuzz_api.c src/kem/api.c src/kem/bulk.c src/kem/names.c
FUZZ_OBJECTS := $(patsubst %.c,build/fuzz-api/%.o,$(notdir $(FUZZ_SOURCES)))

build/fuzz-api/fuzzer: build/sanitized/libsaber.a $(FUZZ_SOURCES) tests/library/planted.c
	mkdir -p $(@D) && cd $(@D) && $(FUZZ_CC) -c $(abspath $(FUZZ_SOURCES))
	$(FUZZ_CC) $(FUZZ_OBJECTS) $(PLANTED) $< -o $@-planted
	$(FUZZ_CC) $(FUZZ_OBJECTS) $< -o $@

# The dictionary has the keywords, so tracing each comparison would only slow the long lines down.
FUZZ_PORT ?= -max_total_time=$(FUZZ_SECONDS)

fuzz-port: library-host ## fuzz the test port's parser [FUZZ_SECONDS=600]
	@$(INSTALL) fuzz-port
	@mkdir -p build/fuzz-port
	@$(FUZZ_CLANG) -fno-sanitize-coverage=trace-cmp -Iinclude -Ifirmware \
	    tests/firmware/fuzz_port.c $(PORT_SOURCES) build/host/libsaber.a -o build/fuzz-port/fuzzer
	@build/fuzz-port/fuzzer -dict=tests/firmware/fuzz_port.dict -max_len=128 -len_control=0 \
	    -artifact_prefix=build/fuzz-port/ $(FUZZ_PORT)

fuzz-python: extension ## fuzz the readers of keys and .rsp files [FUZZ_SECONDS=600]
	@$(INSTALL) python-test
	@mkdir -p build/fuzz-python/corpus
	$(PYTHON) tests/python/fuzz_readers.py build/fuzz-python/corpus \
	    -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=build/fuzz-python/

soak: ## a million exchanges across the back ends, and threads under ThreadSanitizer
	@$(INSTALL) meter check
	$(PYTHON) -m pytest -q -s --long tests/library/test_soak.py

soaker-host: library-host
	@flock build/host/lock $(MAKE) -s build/host/soak

soaker-threads: library-threads
	@flock build/threads/lock $(MAKE) -s build/threads/soak

build/%/soak: build/%/libsaber.a tests/library/soak.c tests/library/planted.c
	build/$*/cc -pthread tests/library/soak.c $(PLANTED) -o $@-planted
	build/$*/cc -pthread tests/library/soak.c -o $@
