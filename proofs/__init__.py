"""One folder for each proof. Its cases are tests: docs/proofs.md says which command runs which."""
