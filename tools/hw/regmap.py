"""The register map of rtl/saber.rdl, as SystemVerilog, C and Markdown."""

from functools import cache
from typing import Any

from systemrdl.compiler import RDLCompiler
from systemrdl.node import AddrmapNode, FieldNode, MemNode, RegNode

from tools.catalog import COPROCESSORS
from tools.hw import RTL

DATA_MEMORY = 0x2000  # the bus address of word 0


@cache
def _top() -> AddrmapNode:
    compiler = RDLCompiler()
    compiler.compile_file(str(RTL / "saber.rdl"))
    return compiler.elaborate().top


def _registers() -> list[RegNode]:
    return [node for node in _top().children() if isinstance(node, RegNode)]


def _windows() -> list[MemNode]:
    return [node for node in _top().children() if isinstance(node, MemNode)]


def _targets() -> list[RegNode | MemNode]:
    return [*_registers(), *_windows()]


def _encodings() -> dict[str, Any]:
    fields = (field for register in _registers() for field in register.fields())
    return {f.inst_name: f.get_property("encode") for f in fields if f.get_property("encode")}


def _constants() -> dict[str, Any]:
    return {
        f"{register.inst_name}_{field.inst_name}": field.get_property("reset")
        for register in _registers()
        for field in register.fields()
        if not field.implements_storage and field.get_property("reset") is not None
    }


@cache
def addresses() -> dict[str, range]:
    """The bytes of each register and window."""
    return {
        node.inst_name: range(node.absolute_address, node.absolute_address + node.size)
        for node in _targets()
    }


@cache
def codes(field: str) -> dict[str, int]:
    return {member.name: member.value for member in _encodings()[field]}


@cache
def _fields(register: str) -> dict[str, tuple[int, int]]:
    [node] = (node for node in _registers() if node.inst_name == register)
    return {field.inst_name: (field.low, field.width) for field in node.fields()}


def encode(register: str, **values: int) -> int:
    return sum(value << _fields(register)[name][0] for name, value in values.items())


def decode(register: str, word: int) -> dict[str, int]:
    return {name: (word >> low) % 2**width for name, (low, width) in _fields(register).items()}


def _camel(name: str) -> str:
    return name.title().replace("_", "")


def _struct(register: RegNode) -> list[str]:
    members, top = [], 32
    for field in reversed(register.fields()):
        if field.high + 1 < top:
            members.append(f"logic [{top - 1}:{field.high + 1}] reserved{field.high + 1};")
        name, top = field.inst_name, field.low
        plain = "logic" if field.width == 1 else f"logic [{field.width - 1}:0]"
        members.append(f"{'error_e' if name == 'error' else plain} {name};")
    body = [f"  {member}" for member in members]
    return ["typedef struct packed {", *body, f"}} {register.inst_name.lower()}_t;", ""]


def _enum(name: str, members: dict[str, int]) -> list[str]:
    body = ",\n".join(f"    {member} = {value}" for member, value in members.items())
    high = max(members.values()).bit_length() - 1
    return [f"typedef enum logic [{high}:0] {{\n{body}", f"}} {name}_e;", ""]


def systemverilog() -> list[str]:
    """The body of saber_map_pkg."""
    lines = [f"localparam logic [31:0] {_camel(n)} = 32'h{v:x};" for n, v in _constants().items()]
    for field in ("operation", "level"):
        for name, value in codes(field).items():
            lines.append(f"localparam logic [3:0] {_camel(f'{field}_{name}')} = {value};")
    lines.append("")
    lines += _enum("error", {_camel(f"error_{n}"): v for n, v in codes("error").items()})
    for register in _registers():
        if len(register.fields()) > 1 and register.inst_name != "VERSION":  # a constant
            lines += _struct(register)
    names = ["nothing", *addresses()]
    lines += _enum("target", {f"At{_camel(name)}": i for i, name in enumerate(names)})
    lines += ["function automatic target_e target(logic [13:0] address);", "  casez (address)"]
    for name, span in addresses().items():
        lines.append(f"    {', '.join(_patterns(span))}: return At{_camel(name)};")
    return [*lines, "    default: return AtNothing;", "  endcase", "endfunction"]


def _patterns(span: range) -> list[str]:
    """The aligned blocks that make up a range. They decode without comparators."""
    patterns, at = [], span.start
    while at < span.stop:
        free = max(n for n in range(14) if at % 2**n == 0 and at + 2**n <= span.stop)
        patterns.append(f"14'b{at >> free:0{14 - free}b}{'?' * free}")
        at += 2**free
    return patterns


def c_defines() -> list[str]:
    lines = []
    for node in _targets():
        name = f"SABER_HW_{node.inst_name}"
        lines += ["", f"#define {name} 0x{node.absolute_address:04x}u"]
        if isinstance(node, MemNode):
            lines.append(f"#define {name}_BYTES {node.size}u")
            continue
        for field in node.fields():
            mask = 2**field.width - 1 << field.low
            lines.append(f"#define {name}_{field.inst_name.upper()}_MASK 0x{mask:x}u")
            lines.append(f"#define {name}_{field.inst_name.upper()}_SHIFT {field.low}")
    lines.append("")
    lines += [f"#define SABER_HW_{n.upper()} 0x{v:x}u" for n, v in _constants().items()]
    for name in _encodings():
        lines.append("")
        lines += [f"#define SABER_HW_{name.upper()}_{n} {v}u" for n, v in codes(name).items()]
    lines.append("")
    for name, config in COPROCESSORS.items():
        lines.append(f"#define SABER_HW_CONFIGURATION_{name.upper()} {config.number}u")
    return lines


def _access(node: FieldNode | MemNode) -> str:
    return {"r": "read", "w": "write", "rw": "both"}[node.get_property("sw").name]


def markdown() -> list[str]:
    lines = ["| address | register | bits | field | access | meaning |", "|---" * 6 + "|"]
    for register in _registers():
        place = f"`0x{register.absolute_address:04x}` | `{register.inst_name}`"
        for field in register.fields():
            bits = f"{field.high}:{field.low}" if field.width > 1 else field.low
            meaning = field.get_property("desc")
            lines.append(
                f"| {place} | {bits} | `{field.inst_name}` | {_access(field)} | {meaning} |"
            )
            place = " | "
    lines += ["", "| address | window | bytes | access | holds |", "|---" * 5 + "|"]
    for window in _windows():
        lines.append(
            f"| `0x{window.absolute_address:04x}` | `{window.inst_name}` | {window.size:,} "
            f"| {_access(window)} | {window.get_property('desc')} |"
        )
    for name, members in _encodings().items():
        lines += ["", f"| `{name}` | name | meaning |", "|---" * 3 + "|"]
        lines += [f"| {m.value} | `{m.name}` | {m.rdl_desc} |" for m in members]
    lines += ["", "| `configuration` | name |", "|---" * 2 + "|"]
    return lines + [f"| {config.number} | `{name}` |" for name, config in COPROCESSORS.items()]
