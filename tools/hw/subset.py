"""Holds the RTL to the part of SystemVerilog that vendors' synthesis tools read.

Quartus Standard and Lite read the least, so most rules are for them. See docs/integration.md.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pyslang import DiagnosticEngine, SourceManager
from pyslang.syntax import SyntaxNode, SyntaxTree

from tools import ROOT
from tools.hw import RTL

Node = Any  # its fields depend on its kind

NEVER_SYNTHESISED = ("formal", "sim")
LOADERS = {"$readmemh", "$readmemb"}
SYSTEM_NAMES = {"$bits", "$clog2", "$signed", "$unsigned", *LOADERS}

# What to say of a kind of node, wherever it stands.
REFUSED = {
    "StringType": "the type string: leave the parameter untyped, or give it a packed type",
    "InsideExpression": "inside: use == or a case",
    "WildcardEqualityExpression": "==?: use casez",
    "WildcardInequalityExpression": "!=?: use casez",
    "StreamingConcatenationExpression": "a streaming operator: use a loop",
    "ForeachLoopStatement": "foreach: use for",
    "UnionType": "a union: use a cast",
    "TypeParameterDeclaration": "a type parameter: pass the width",
    "LetDeclaration": "let: use a function",
    "ElabSystemTask": "an elaboration task: instantiate a missing module that names the error",
    "ImmediateAssertStatement": "an assertion: bind it from rtl/sim",
    "AssertPropertyStatement": "an assertion: bind it from rtl/sim",
    "BindDirective": "bind: it belongs in rtl/sim",
}


def files() -> list[Path]:
    found = sorted(RTL.rglob("*.sv"))
    return [path for path in found if path.relative_to(RTL).parts[0] not in NEVER_SYNTHESISED]


def _descendants(root: Node) -> list[Node]:
    found: list[Node] = []
    root.visit(found.append)
    return [each for each in found if isinstance(each, SyntaxNode)]


def _within(node: Node, kind: str) -> bool:
    return node is not None and (node.kind.name == kind or _within(node.parent, kind))


def _first_word(node: Node) -> str:
    return str(node.getFirstToken().valueText)


def _only_loads(block: Node) -> bool:
    statements = (each for each in _descendants(block) if each.kind.name == "ExpressionStatement")
    return all(_first_word(statement) in LOADERS for statement in statements)


def _faults(node: Node, parameters: set[str], instances: set[str]) -> Iterator[str]:
    kind = node.kind.name
    if kind in REFUSED:
        yield REFUSED[kind]
    if kind in ("LoopGenerate", "IfGenerate", "CaseGenerate") and not _within(
        node, "GenerateRegion"
    ):
        yield "a generate construct outside generate ... endgenerate"
    match kind:
        case "LoopGenerate":
            if node.genvar:
                yield "genvar inside for: declare it before the loop"
            if not getattr(node.block, "beginName", None):
                yield "a generate loop without a name: write begin : g_name"
        case "ParameterDeclaration" if node.parent.kind.name == "ParameterPortList":
            if node.keyword.valueText == "localparam":
                yield "localparam in a header: move it to the body, or make it a parameter"
        case "Declarator" if node.parent.kind.name == "ParameterDeclaration":
            if not node.initializer:
                yield "a parameter without a default"
        case "Declarator" if node.parent.kind.name == "ImplicitAnsiPort":
            if node.initializer:
                yield "a port with a default"
        case "ModuleHeader" if len(node.imports) > 1:
            yield "several imports in a header: write import a::*, b::*;"
        case "CaseStatement" if node.matchesOrInside:
            yield "case inside: use casez"
        case "CaseStatement" | "ConditionalStatement":
            if node.uniqueOrPriority.valueText == "unique0":
                yield "unique0: leave it out"
        case "DataDeclaration" if _first_word(node) == "automatic":
            yield "an automatic variable: declare it in the function or the module"
        case "InitialBlock" if not _only_loads(node):
            yield "initial for more than $readmemh: give the declaration a value"
        case "SystemName" if _first_word(node) not in SYSTEM_NAMES:
            yield f"{_first_word(node)}: use only {', '.join(sorted(SYSTEM_NAMES))}"
        case "ScopedName" if node.separator.valueText == ".":
            if _first_word(node) in parameters:
                yield "a field of a parameter: return it from a function"
            if _first_word(node) in instances:
                yield "a name inside another module: use a port"


def check(paths: list[Path]) -> list[str]:
    """A line for each construct that is outside the subset."""
    manager = SourceManager()
    trees = [SyntaxTree.fromFile(str(path), manager) for path in paths]
    if errors := [each for tree in trees for each in tree.diagnostics if each.isError()]:
        return DiagnosticEngine.reportAll(manager, errors).splitlines()
    nodes = [node for tree in trees for node in _descendants(tree.root)]
    declared = (node for node in nodes if node.kind.name == "Declarator")
    parameters = {_first_word(n) for n in declared if n.parent.kind.name == "ParameterDeclaration"}
    instances = {_first_word(node) for node in nodes if node.kind.name == "InstanceName"}
    report = []
    for node in nodes:
        for fault in _faults(node, parameters, instances):
            start = node.sourceRange.start
            report.append(f"{manager.getFileName(start)}:{manager.getLineNumber(start)}: {fault}")
    return report


if __name__ == "__main__":
    sys.exit("\n".join(check([path.relative_to(ROOT) for path in files()])) or 0)
