"""RV32I runs the same Keccak. Each folder of src/arch stands alone, so it gets a copy."""

from tools.gen.rv32 import keccak


def generate() -> dict[str, str]:
    return {path.replace("/rv32/", "/rv32i/"): text for path, text in keccak.generate().items()}
