// A delay line. It has no reset or enable, so that it fits shift-register LUTs: a wipe flushes it.
module saber_ntt_delay #(
    parameter int Width  = 1,
    parameter int Length = 1
) (
    input  logic             clk_i,
    input  logic [Width-1:0] value_i,
    output logic [Width-1:0] value_o
);

  logic [Length-1:0][Width-1:0] line_q;

  always_ff @(posedge clk_i) line_q <= (Length * Width)'({line_q, value_i});

  assign value_o = line_q[Length-1];

endmodule
