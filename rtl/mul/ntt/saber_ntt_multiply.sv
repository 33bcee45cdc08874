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

  logic signed [width(FactorBound<<Split)-1:0] low_q;
  logic signed [SumWidth-1:0] high_q, sum_q;

  always_ff @(posedge clk_i) begin
    low_q <= factor_i * signed'({1'b0, value_i[Split-1:0]});
    high_q <= shifted_i * signed'(value_i[ValueWidth-1:Split]);
    sum_q <= high_q + SumWidth'(low_q);
    product_o <= ProductWidth'(fold(64'(sum_q)));
  end

endmodule
