// Joins beats of Lanes * width_i bits into words.
module saber_packer
  import saber_pkg::*;
#(
    parameter int Lanes = 4
) (
    input  logic                 clk_i,
    input  logic                 zeroize_i,
    input  logic  [         3:0] width_i,
    input  logic                 valid_i,
    input  logic  [13*Lanes-1:0] bits_i,  // those above the beat are ignored
    output logic                 valid_o,
    output word_t                word_o
);

  localparam int Units = 64 / Lanes, CountBits = $clog2(Units);

  logic [Units-1:0][Lanes-1:0] held_q, rotated;
  logic [Units-1:0] filled;
  logic [CountBits-1:0] fill_q, fill_d;
  logic wraps;

  assign {wraps, fill_d} = {1'b0, fill_q} + (CountBits + 1)'(width_i);
  assign valid_o = valid_i && wraps;
  assign filled = ~({Units{1'b1}} << fill_q);

  always_comb begin
    rotated = 64'(bits_i);
    for (int i = 0; i < CountBits; i++) begin
      if (fill_q[i]) rotated = rotated << (Lanes << i) | rotated >> (64 - (Lanes << i));
    end
    for (int i = 0; i < Units; i++) word_o[Lanes*i+:Lanes] = filled[i] ? held_q[i] : rotated[i];
  end

  always_ff @(posedge clk_i) begin
    if (valid_i) fill_q <= fill_d;
    for (int i = 0; i < Units; i++) if (valid_i && (wraps || !filled[i])) held_q[i] <= rotated[i];
    if (zeroize_i) {fill_q, held_q} <= '0;
  end

endmodule
