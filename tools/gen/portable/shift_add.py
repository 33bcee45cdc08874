"""The constants of src/mul/shift_add.c, and why its low field stays clear of the high one."""

from tools.gen import Bound
from tools.gen.common import c

WIDTH, PAIRS = 13, 32
HIGH, LOW_BIAS = 32 - WIDTH, 2**18


def bounds() -> dict[str, list[Bound]]:
    """A low field is cut to its width before it is doubled, and then takes every pair."""
    field, room = 2**WIDTH - 1, 2**HIGH - 1
    return {
        "Shift and add": [
            ("sum for the sign bit, against the bias", PAIRS * field, LOW_BIAS),
            ("the bias", LOW_BIAS, room),
            ("sum for a lower bit", (2 + PAIRS) * field, room),
        ]
    }


def generate() -> dict[str, str]:
    constants = c.enum("SHIFT_ADD", PAIRS=PAIRS, HIGH=HIGH, LOW_BIAS=LOW_BIAS)
    summary = "The fields of the multiplier that only shifts and adds."
    text = c.header(__name__, summary, "SABER_SHIFT_ADD_CONSTANTS_H", constants)
    return {"src/mul/generated/shift_add_constants.h": text}
