EXTENSION := python/saber_kem/_native.abi3.so
PYTHON_INCLUDE = $(shell $(VENV)/bin/python -c 'import sysconfig as s; print(s.get_path("include"))')
BINDING_FLAGS = -DPy_LIMITED_API=0x030B0000 -isystem $(PYTHON_INCLUDE)

.PHONY: extension bench-python

extension: library-host ## compile the Python extension in place, for PYTHONPATH=python
	@$(INSTALL) python
	@$(MAKE) -s $(EXTENSION)

build/host/bench_native.so: tools/meter/binding.c
build/host/bench_native.so: BINDING_FLAGS += -Wl,--wrap=call_operation
$(EXTENSION) build/host/bench_native.so: $(wildcard python/binding/*) build/host/libsaber.a
	build/host/cc $(BINDING_FLAGS) -shared -fvisibility=hidden -Wl,--exclude-libs,ALL \
	    $(filter %.c,$^) -o build/host/_native.$$$$ && mv build/host/_native.$$$$ $@

bench-python: extension ## what a call from Python adds to the C library's time
	@$(MAKE) -s build/host/bench_native.so
	@$(PYTHON) -m tools.meter.binding build/host/bench_native.so
