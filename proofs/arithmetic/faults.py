"""Plants faults in the listing that an executor runs."""

import re

from proofs.arithmetic.executor import Executor


def plant(cpu: Executor, function: str, pattern: str, fault: str, count: int = 1) -> None:
    """Rewrites the first instructions of a function that match, as `name operands`."""
    for address, old in cpu.listing.items():
        text = f"{old.name} {old.operands}"
        if old.place.startswith(f"{function}+") and re.match(pattern, text):
            name, _, operands = re.sub(pattern, fault, text, count=1).partition(" ")
            cpu.listing[address] = old._replace(name=name, operands=operands)
            if not (count := count - 1):
                return
    raise LookupError(f"{function} has too few instructions like {pattern}")
