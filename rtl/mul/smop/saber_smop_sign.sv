// The sign block and its state machine. Rather than negate the 2U - 1 wide entries of the matrix,
// it gives the U narrow secrets the signs of the matrix's two regions: the products are the same.
module saber_smop_sign
  import saber_pkg::*, saber_smop_pkg::*;
#(
    parameter int U = 8
) (
    input logic clk_i,

    input logic step_i,
    input logic starts_pass_i,
    input logic diagonal_i,  // j = k

    // Two cycles after the step
    input logic            valid_i,
    input secret_t [U-1:0] secret_i,

    output digits_t [1:0][U-1:0] digits_o  // for the lower region [1] and the upper [0]
);

  // The bits say whether the lower and the upper region are negative.
  typedef enum logic [1:0] {
    Positive = 2'b00,  // j < k
    Mixed    = 2'b01,  // j = k
    Negative = 2'b11   // j > k
  } signs_e;

  function automatic logic [15:0][3:0] tabulate_digits();
    int value;
    for (int i = 0; i < 16; i++) begin
      value = i < 8 ? i : 8 - i;
      tabulate_digits[i] = {2'((value + 1) >>> 2), 2'(value)};
    end
  endfunction

  localparam logic [15:0][3:0] Digits = tabulate_digits();

  signs_e state_q, state_d;
  logic [1:0] negative_q;

  always_comb begin
    if (diagonal_i) state_d = Mixed;
    else if (starts_pass_i || state_q == Positive) state_d = Positive;
    else state_d = Negative;
  end

  always_ff @(posedge clk_i) begin
    if (step_i || diagonal_i) state_q <= state_d;
    negative_q <= state_q;
    for (int region = 0; region < 2; region++) begin
      for (int i = 0; i < U; i++) begin
        digits_o[region][i] <= valid_i ? Digits[secret_i[i]^{negative_q[region], 3'b0}] : '0;
      end
    end
  end

endmodule
