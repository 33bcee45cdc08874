PLOT ?= build/leakage/t.svg

.PHONY: leakage
leakage: build/leakage/replay.so ## t-test the masked decapsulation in simulation [CORE= PROFILE= SET= TRACES=10000 SEED=0 PLOT=]
	@$(INSTALL) meter plot
	@$(PYTHON) -m tools.leakage $(call given,CORE,core,$(CORES)) $(call given,PROFILE,profile,$(PROFILES)) \
	    --set $(SET) $(TRACES:%=--traces=%) $(SEED:%=--seed=%) --plot $(PLOT)

# Built for this machine's own vectors, whole or not at all.
build/leakage/replay.so: tools/leakage/replay.c
	@$(INSTALL) host
	@mkdir -p $(@D) && cc -O3 -march=native $(if $(filter x86_64,$(shell uname -m)),-mprefer-vector-width=512) \
	    -Wall -Wextra -Werror -shared -fPIC $< -o $@.$$$$ && mv $@.$$$$ $@
