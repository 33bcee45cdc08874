// A modular product in three cycles, on two DSPs. The high half of the value meets the factor
// times 2^Split, already reduced, so the sum is short enough for a single fold.
module saber_ntt_multiply
  import saber_ntt_pkg::*;
#(
    parameter longint ValueBound   = ResidueBound,
    parameter longint FactorBound  = Prime / 2,
    parameter longint ShiftedBound = Prime / 2,
    // Derived: leave as they are.
    parameter longint SumBound     = sum_bound(ValueBound, FactorBound, ShiftedBound),
    parameter int     ValueWidth   = width(ValueBound),
    parameter int     ProductWidth = width(fold_bound(SumBound))
) (
    input  logic                                  clk_i,
    input  logic signed [         ValueWidth-1:0] value_i,
    input  logic signed [ width(FactorBound)-1:0] factor_i,
    input  logic signed [width(ShiftedBound)-1:0] shifted_i,
    output logic signed [       ProductWidth-1:0] product_o
);

  localparam int SumWidth = width(SumBound);

  logic signed [Split:0] low;
  logic signed [ValueWidth-Split-1:0] high;
  logic signed [SumWidth-1:0] sum_q;

  assign {high, low} = {value_i[ValueWidth-1:Split], 1'b0, value_i[Split-1:0]};

`ifdef SABER_DSP_18X18
  // Here each product takes two DSPs. Synthesis would add their results before the register.
  localparam int Cut = 17;

  logic signed [Split+Cut:0] low_bottom_q;
  logic signed [ValueWidth-Split+Cut-1:0] high_bottom_q;
  logic signed [SumWidth-Cut-1:0] low_top_q, high_top_q;

  always_ff @(posedge clk_i) begin
    low_bottom_q <= signed'({1'b0, factor_i[Cut-1:0]}) * low;
    high_bottom_q <= signed'({1'b0, shifted_i[Cut-1:0]}) * high;
    low_top_q <= signed'(factor_i[width(FactorBound)-1:Cut]) * low;
    high_top_q <= signed'(shifted_i[width(ShiftedBound)-1:Cut]) * high;
    sum_q <= SumWidth'(low_bottom_q) + SumWidth'(high_bottom_q) +
        {low_top_q, Cut'(0)} + {high_top_q, Cut'(0)};
  end
`else
  logic signed [width(FactorBound<<Split)-1:0] low_q;
  logic signed [SumWidth-1:0] high_q;

  always_ff @(posedge clk_i) begin
    low_q  <= factor_i * low;
    high_q <= shifted_i * high;
    sum_q  <= high_q + SumWidth'(low_q);
  end
`endif

  always_ff @(posedge clk_i) product_o <= ProductWidth'(fold(64'(sum_q)));

endmodule
