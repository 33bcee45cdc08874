"""The coprocessor's table of configurations, its choice of a multiplier, and its opcodes."""

from tools.catalog import COPROCESSORS, INSTRUCTIONS, Coprocessor
from tools.gen.catalog.text import line_banner

CONFIGURATIONS = """\
package saber_config_pkg;

  typedef logic [8*16-1:0] name_t;

  // catalog/coprocessors.toml explains the fields.
  typedef struct packed {
    name_t multiplier;
    int    size;
    int    lanes;
    int    hash_buffers;
    int    feeds;
  } config_t;

  function automatic config_t configuration(name_t name);
    case (name)
%s    endcase
  endfunction

endpackage
"""

MULTIPLIER = """\
(* keep_hierarchy *)
module saber_multiplier
  import saber_pkg::*;
  import saber_config_pkg::*;
#(
    parameter  name_t   Config = "smop8",
    localparam config_t Chosen = configuration(Config),
    localparam int      Lanes  = Chosen.lanes
) (
    input  logic  clk_i,
    input  logic  zeroize_i,
    input  addr_t zeroize_addr_i,
    output logic  idle_o,

    input  logic                secret_valid_i,
    output logic                secret_ready_o,
    input  secret_t [Lanes-1:0] secret_i,
    input  logic    [      1:0] secret_index_i,

    input  logic               public_valid_i,
    output logic               public_ready_o,
    input  coeff_t [Lanes-1:0] public_i,
    input  tag_t               public_tag_i,

    output logic               result_valid_o,
    input  logic               result_ready_i,
    output coeff_t [Lanes-1:0] result_o
);

  case (Chosen.multiplier)
%s    default: begin : g_unknown $error("Config names no configuration of saber_config_pkg"); end
  endcase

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
    return (
        f'      {label}: return \'{{multiplier: "{c.multiplier}", size: {c.size}, '
        f"lanes: {c.lanes}, hash_buffers: {c.hash_buffers}, feeds: {c.feeds}}};\n"
    )


def _instance(c: Coprocessor) -> str:
    given = ", ".join(f".{name}({value})" for name, value in c.parameters.items())
    module = f"saber_{c.multiplier}" + (f" #({given})" if given else "")
    return f'    "{c.multiplier}": begin : g_{c.multiplier} {module} u_multiplier (.*); end\n'


def _enumerator(mnemonic: str) -> str:
    """sample_keep is OpSampleKeep, and sha3_256 is OpSha3_256."""
    words = mnemonic.split("_")
    return "Op" + "".join(f"_{word}" if word.isdigit() else word.capitalize() for word in words)


def generate() -> dict[str, str]:
    rows = [_row(f'"{name}"', c) for name, c in COPROCESSORS.items()]
    rows.append(_row("default", Coprocessor("", multiplier="unknown", lanes=4)))
    instances = dict.fromkeys(map(_instance, COPROCESSORS.values()))
    codes = [f"    {_enumerator(name)} = 6'h{i.opcode:02x}" for name, i in INSTRUCTIONS.items()]
    files = {
        "saber_config_pkg": ("The named configurations.", CONFIGURATIONS % "".join(rows)),
        "saber_multiplier": (
            "The multiplier of a configuration. docs/coprocessor.md has this interface's rules.",
            MULTIPLIER % "".join(instances),
        ),
        "saber_opcodes_pkg": ("The upper two bits name the engine.", OPCODES % ",\n".join(codes)),
    }
    return {
        f"rtl/generated/{name}.sv": line_banner(__name__, summary, "//") + text
        for name, (summary, text) in files.items()
    }
