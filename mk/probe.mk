# build/NAME/probe is the whole library with the tests' entry points, for an emulator or as a process.
HARNESS := tests/library/harness
PROBE_SOURCES := $(HARNESS)/probe.c $(HARNESS)/faults.c $(HARNESS)/port.c $(HARNESS)/own_keccak.c
PROBE_FOR_EMULATOR := -T tools/meter/image.ld
PROBE_AS_PROCESS := $(HARNESS)/agent.c -no-pie -Wl,--export-dynamic

probe-%: library-%
	@flock build/$*/lock $(MAKE) -s build/$*/probe

build/%/probe: build/%/libsaber.a $(wildcard $(HARNESS)/*.c) tools/meter/image.ld
	build/$*/cc -Isrc $(PROBE_SOURCES) -Wl,--no-gc-sections,--whole-archive $< -Wl,--no-whole-archive \
	    $(if $(filter $(toolchain),$(BARE_CORES)),$(PROBE_FOR_EMULATOR),$(PROBE_AS_PROCESS)) -o $@

# Hooks for the emulators, and the engine of the proof of constant time.
build/tracer.so: $(HARNESS)/tracer.c
build/qemu_tracer.so: $(HARNESS)/qemu_tracer.c
build/zbb.so: tools/meter/zbb.c
build/taint.so: proofs/constant_time/engine.c
build/tracer.so build/qemu_tracer.so build/zbb.so build/taint.so:
	@mkdir -p build
	gcc -O2 -Wall -Wextra -Werror -shared -fPIC $< -o $@.$$$$ && mv $@.$$$$ $@
