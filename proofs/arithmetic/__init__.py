"""Proves what the assembly Keccaks and NTTs compute, by running their machine code on symbols."""
