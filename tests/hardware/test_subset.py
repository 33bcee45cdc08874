"""The lint rule that keeps the RTL to what vendors' tools read."""

import pytest

from tools.hw import soc, subset

# A header, a line of the body, and what the rule must say.
PLANTED = [
    ('#(parameter string S = "block")', "", "the type string"),
    ("#(parameter int A = 1, localparam int B = A)", "", "localparam in a header"),
    ("#(parameter int A)", "", "a parameter without a default"),
    ("#(parameter type T = logic)", "", "a type parameter"),
    ("(input logic a = 0)", "", "a port with a default"),
    ("import a::*; import b::*; (input logic c)", "", "several imports"),
    ("", "genvar i; for (i = 0; i < 2; i++) begin : g end", "outside generate"),
    ("", "if (1) begin : g end", "outside generate"),
    ("", "case (1) 1: begin : g end endcase", "outside generate"),
    ("", "generate for (genvar i = 0; i < 2; i++) begin : g end endgenerate", "genvar inside"),
    ("", "generate for (i = 0; i < 2; i++) begin end endgenerate", "without a name"),
    ("", "generate for (i = 0; i < 2; i++) assign a[i] = 0; endgenerate", "without a name"),
    ("", 'generate if (1) $error("no"); endgenerate', "an elaboration task"),
    ("", "assign a = b inside {1, 2};", "inside: use =="),
    ("", "always_comb case (b) inside [0:1]: a = 1; endcase", "case inside"),
    ("", "always_comb unique0 case (b) 1: a = 1; endcase", "unique0"),
    ("", "always_comb unique0 if (b) a = 1;", "unique0"),
    ("", "assign a = b ==? 2'b1?;", "==?"),
    ("", "assign a = b !=? 2'b1?;", "!=?"),
    ("", "assign a = {<<{b}};", "a streaming operator"),
    ("", "always_comb foreach (a[i]) a[i] = 0;", "foreach"),
    ("", "union packed {logic a, b;} u;", "a union"),
    ("", "let twice(a) = 2 * a;", "let"),
    ("", "always_comb begin automatic logic a = b; end", "an automatic variable"),
    ("", "initial for (int i = 0; i < 4; i++) rom[i] = i;", "initial for more"),
    ("", 'initial begin $readmemh("a", rom); rom[0] = 1; end', "initial for more"),
    ("", "assign a = $countones(b);", "$countones"),
    ("", "localparam config_t C = f(); logic [C.lanes:0] a;", "a field of a parameter"),
    ("", "other u_other (); assign a = u_other.b;", "inside another module"),
    ("", "always_comb assert (a);", "an assertion"),
    ("", "assert property (@(posedge clk) a);", "an assertion"),
    ("", "bind other rules u_rules ();", "bind"),
]


@pytest.fixture
def check(tmp_path):
    def of_module(header, body):
        path = tmp_path / "planted.sv"
        path.write_text(f"module planted {header};\n{body}\nendmodule\n")
        return subset.check([path])

    return of_module


@pytest.mark.parametrize(("header", "body", "message"), PLANTED)
def test_a_planted_construct_is_refused_with_its_line(check, header, body, message):
    [fault] = check(header, body)
    assert f"planted.sv:{1 if header else 2}: " in fault
    assert message in fault


def test_words_in_comments_strings_and_names_are_no_constructs(check):
    body = '// inside\ninitial if (S != "") $readmemh("for (genvar", string_inside);'
    assert check('#(parameter S = "string")', body) == []


def test_a_file_that_does_not_parse_does_not_pass(check):
    assert "planted.sv:2" in check("", "assign = ;")[0]


def test_the_rule_reads_every_file_of_the_soc():
    own = {path for path in soc.design("ntt") if path.suffix == ".sv" and "sim" not in path.parts}
    assert own <= set(subset.files())
