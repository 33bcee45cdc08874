// Cuts a stream of words into beats of Lanes * width_i bits. A polynomial is a whole number of
// words at any width, so nothing is left over when the width changes.
module saber_unpacker
  import saber_pkg::*;
#(
    parameter int Lanes = 4,
    parameter int MaxWidth = 13
) (
    input logic       clk_i,
    input logic       zeroize_i,
    input logic [3:0] width_i,

    input  logic  word_valid_i,
    output logic  word_ready_o,
    input  word_t word_i,

    output logic                      valid_o,
    input  logic                      ready_i,
    output logic [Lanes*MaxWidth-1:0] bits_o   // those above the beat are arbitrary
);

  localparam int CountBits = $clog2(64 / Lanes);

  logic [63:Lanes] rest_q;  // its highest Lanes * left_q bits are unread
  logic [CountBits-1:0] left_q, left_d;
  logic short_q;  // left_q < width_i; with nothing left, that holds at any width
  logic [127-Lanes:0] window;

  assign left_d = left_q - CountBits'(width_i);
  assign valid_o = !short_q || word_valid_i;
  assign word_ready_o = short_q && ready_i;

  always_comb begin  // the longest shift comes first, which keeps the later ones narrow
    window = {word_i, rest_q};
    for (int i = CountBits - 1; i >= 0; i--) if (!left_q[i]) window >>= Lanes << i;
    bits_o = window[Lanes*MaxWidth-1:0];
  end

  always_ff @(posedge clk_i) begin
    if (valid_o && ready_i) {left_q, short_q} <= {left_d, left_d < CountBits'(width_i)};
    if (word_valid_i && word_ready_o) rest_q <= word_i[63:Lanes];
    if (zeroize_i) {left_q, rest_q} <= '0;
    if (zeroize_i) short_q <= 1'b1;
  end

endmodule
