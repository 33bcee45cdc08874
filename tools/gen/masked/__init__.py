"""The gadgets of masked decapsulation. Read gadgets.py first; docs/masking.md has the design."""
