# The groups in deps/ that the proofs need.
PROOF_DEPS := build host python meter check frama-c
PROOF_DEPS += rv32 m4 m0 aarch64

.PHONY: prove-c
prove-c: ## run the proofs of the C and the assembly, and fail if one is open [PROOF=]
	@$(if $(PROOF),$(call require,PROOF,$(notdir $(patsubst %/,%,$(sort $(dir $(wildcard proofs/*/test_*.py)))))))
	@$(INSTALL) $(PROOF_DEPS)
	$(PYTEST) --long -m 'not slow_proof' proofs/$(PROOF)

tidy/proofs/undefined/%: MACHINE = -DMULTIPLIER=saber_mul_barrett
