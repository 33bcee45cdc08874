# The library as files for other people's trees. Neither target needs more than Python itself.
PACKAGE := PYTHONPATH=python python3 -m tools.package
CORE_GIVEN = $(call given,CORE,core,$(CORES))

.PHONY: amalgamation pqm4

amalgamation: ## write saber.c and saber.h, and with CORE= its assembly, to build/amalgamation [OUT=]
	@$(PACKAGE) $@ '$(or $(OUT),build/$@$(if $(CORE_GIVEN),-$(CORE)))' $(CORE_GIVEN)

pqm4: ## write crypto_kem/SET/m4PROFILE, in pqm4's layout, to build/pqm4 [OUT=]
	@$(PACKAGE) $@ '$(or $(OUT),build/$@)'
