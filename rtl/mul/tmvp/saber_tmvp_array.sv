// One half-size product, mod y^128 + 1, by parallel schoolbook: two columns a step, for 64 steps.
// The matrix stands still and the sums turn, by y^-2 a step, so no column needs a multiplexer.
// The finished sums move to a second bank, which is read while the next product runs.
module saber_tmvp_array
  import saber_pkg::*, saber_tmvp_pkg::*;
#(
    parameter int Power = 0  // 0 or 1: the result is -y^Power * matrix * vector
) (
    input logic clk_i,
    input logic zeroize_i,

    input logic          step_i,
    input logic          ends_i,    // the step is the last
    input matrix_t       matrix_i,
    input coeff_t  [1:0] vector_i,

    input  logic   [5:0] pair_i,
    output coeff_t [1:0] pair_o   // two cycles later
);

  localparam digit_t [Rows-1:0] Signs = {Rows{3'b100}};

  // Times y^-places
  function automatic digit_t [Rows-1:0] turn(digit_t [Rows-1:0] digits, int places);
    return (3 * Rows)'({digits ^ Signs, digits} >> 3 * places);
  endfunction

  coeff_t [Rows-1:0] sums_q, turned, sums_d;

  assign turned = {-sums_q[1], -sums_q[0], sums_q[Rows-1:2]};

  generate
    genvar column;
    // The first step's term is turned 63 times, by y^-126 = -y^2 in all. The matrix undoes the y^2.
    for (column = 0; column < 2; column++) begin : g_column
      localparam int Places = 2 - Power - column;
      coeff_t [Rows-1:0] earlier, with_ones, with_fours;

      if (column == 0) begin : g_first
        assign earlier = turned;
      end else begin : g_second
        assign earlier = g_column[0].with_fours;
      end

      saber_tmvp_layer #(0) u_ones (
          earlier, turn(matrix_i.ones, Places), vector_i[column], with_ones);
      saber_tmvp_layer #(2) u_fours (
          with_ones, turn(matrix_i.fours, Places), vector_i[column][10:0], with_fours);
    end
  endgenerate

  assign sums_d = g_column[1].with_fours;

  coeff_t [3:0][15:0][1:0] finished_q;
  coeff_t [3:0][1:0] quarters_q;
  logic [1:0] quarter_q;

  always_ff @(posedge clk_i) begin
    if (ends_i || zeroize_i) {sums_q, finished_q} <= {{Rows{13'b0}}, sums_d};
    else if (step_i) sums_q <= sums_d;
    for (int i = 0; i < 4; i++) quarters_q[i] <= finished_q[i][pair_i[3:0]];
    quarter_q <= pair_i[5:4];
    pair_o <= quarters_q[quarter_q];
  end

endmodule
