# With Rust installed, the benchmark also times the crate pqcrypto-saber. PEER= leaves it out.
PEER ?= $(if $(shell command -v cargo),build/bench-host/peer.a)
ROUNDS ?= 1000

.PHONY: bench-host
bench-host: library-host $(PEER) ## time this machine beside OpenSSL and pqcrypto-saber [ROUNDS=]
	@$(INSTALL) bench-host
	@mkdir -p build/bench-host
	@build/host/cc $(if $(PEER),-DWITH_PEER) tools/meter/host/*.c $(PEER) -lcrypto -o build/bench-host/run
	@build/bench-host/run $(ROUNDS)

build/bench-host/peer.a: tools/meter/host/Cargo.toml
	@mkdir -p $(@D)
	cp $< $(@D) && cd $(@D) && touch empty.rs && cargo build --release --quiet --target-dir target
	@rm -f $@ && find $(@D)/target/release/build/pqcrypto-*/out -name '*.o' | xargs ar qcs $@
