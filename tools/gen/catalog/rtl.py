"""The coprocessor's table of configurations, its choice of a multiplier, and its opcodes."""

import re

from tools.catalog import COPROCESSORS, FOLDER, INSTRUCTIONS, Coprocessor
from tools.gen.catalog.text import line_banner

CONFIGURATIONS = """\
package saber_config_pkg;

  typedef logic [8*16-1:0] name_t;

  // catalog/coprocessors.toml explains the fields.
  typedef struct packed {
    name_t multiplier;
%s  } config_t;

  function automatic config_t configuration(name_t name);
    case (name)
%s    endcase
  endfunction

  // To some tools, a field of a parameter is no constant.
  // verilator lint_off UNUSEDSIGNAL
%s  // verilator lint_on UNUSEDSIGNAL

endpackage
"""

FIELD = """\
  function automatic {kind} {field}_of(name_t name);
    config_t chosen;
    chosen = configuration(name);
    return chosen.{field};
  endfunction
"""
NUMBERS = (
    "size",
    "lanes",
    "hash_buffers",
    "serial_hash",
    "no_lut_ram",
    "feeds",
    "wipe_cycles",
    "number",
)

MULTIPLIER = """\
(* keep_hierarchy *)
module saber_multiplier
  import saber_pkg::*, saber_config_pkg::*;
#(
    parameter name_t Config = "smop8",
    // Derived: leave as it is.
    parameter int    Lanes  = lanes_of(Config)
) (%s);

  generate
    case (multiplier_of(Config))
%s      default: begin : g_refused
        error_Config_names_no_configuration u_error ();
      end
    endcase
  endgenerate

endmodule
"""

OPCODES = """\
package saber_opcodes_pkg;

  typedef enum logic [5:0] {
%s
  } op_e;

endpackage
"""


def _row(label: str, c: Coprocessor) -> str:
    numbers = ", ".join(f"{field}: {getattr(c, field)}" for field in NUMBERS)
    return f'      {label}: return \'{{multiplier: "{c.multiplier}", {numbers}}};\n'


def _configurations() -> str:
    rows = [_row(f'"{name}"', c) for name, c in COPROCESSORS.items()]
    rows.append(_row("default", Coprocessor("", multiplier="unknown", lanes=4)))
    getters = [FIELD.format(kind="name_t", field="multiplier")]
    getters += [FIELD.format(kind="int", field=field) for field in NUMBERS]
    fields = "".join(f"    int    {field};\n" for field in NUMBERS)
    return CONFIGURATIONS % (fields, "".join(rows), "\n".join(getters))


def _ports() -> str:
    """Every multiplier has the same, so any one gives them."""
    source = (FOLDER.parent / "rtl/mul/smop/saber_smop.sv").read_text()
    [ports] = re.findall(r"^\) \((.*?^)\);", source, re.M | re.S)
    return str(ports)


def _instance(c: Coprocessor) -> str:
    given = ", ".join(f".{name}({value})" for name, value in c.parameters.items())
    module = f"saber_{c.multiplier}" + (f" #({given})" if given else "")
    return (
        f'      "{c.multiplier}": begin : g_{c.multiplier}\n'
        f"        {module} u_multiplier (.*);\n      end\n"
    )


def _enumerator(mnemonic: str) -> str:
    """sample_keep is OpSampleKeep, and sha3_256 is OpSha3_256."""
    words = mnemonic.split("_")
    return "Op" + "".join(f"_{word}" if word.isdigit() else word.capitalize() for word in words)


def generate() -> dict[str, str]:
    instances = dict.fromkeys(map(_instance, COPROCESSORS.values()))
    codes = [f"    {_enumerator(name)} = 6'h{i.opcode:02x}" for name, i in INSTRUCTIONS.items()]
    files = {
        "saber_config_pkg": ("The named configurations.", _configurations()),
        "saber_multiplier": (
            "The multiplier of a configuration. docs/multiplier-interface.md has its rules.",
            MULTIPLIER % (_ports(), "".join(instances)),
        ),
        "saber_opcodes_pkg": ("The upper two bits name the engine.", OPCODES % ",\n".join(codes)),
    }
    return {
        f"rtl/generated/{name}.sv": line_banner(__name__, summary, "//") + text
        for name, (summary, text) in files.items()
    }
