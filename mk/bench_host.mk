# With Rust installed, the benchmark also times PQClean's Saber and ML-KEM. PEER= leaves them out.
PEER ?= $(if $(shell command -v cargo),build/bench-host/peer.a)
ROUNDS ?= 1000
# AGAINST=COMMIT adds the library of that commit, such as a release.
EARLIER = $(AGAINST:%=build/bench-host/%/build/libsaber.so)

.PHONY: bench-host
bench-host: library-host $(PEER) $(EARLIER) ## time this machine beside public Saber and ML-KEM [ROUNDS= AGAINST=]
	@$(INSTALL) bench-host
	@mkdir -p build/bench-host
	@build/host/cc $(if $(PEER),-DWITH_PEER) tools/meter/host/*.c $(PEER) -lcrypto -Wl,-z,noexecstack -o build/bench-host/run
	@build/bench-host/run $(ROUNDS) $(EARLIER)

build/bench-host/%/build/libsaber.so:
	@mkdir -p $(@D) && git archive $* | tar -x -C $(@D)/..
	@cmake -G Ninja -S $(@D)/.. -B $(@D) -DBUILD_SHARED_LIBS=ON \
	    -DCMAKE_SHARED_LINKER_FLAGS=-Wl,-Bsymbolic >/dev/null && ninja --quiet -C $(@D) >&2

build/bench-host/peer.a: tools/meter/host/Cargo.toml
	@mkdir -p $(@D)
	cp $< $(@D) && cd $(@D) && touch empty.rs && cargo build --release --quiet --target-dir target
	@rm -f $@ && find $(@D)/target/release/build/pqcrypto-*/out -name '*.o' | xargs ar qcs $@
