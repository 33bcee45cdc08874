"""Constant time for all inputs, by following secrets through the machine code."""
