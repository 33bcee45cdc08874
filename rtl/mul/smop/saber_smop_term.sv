// sum_o = sum_i + digit_i * value_i. Kept whole, it maps to one LUT a bit on a carry chain.
(* keep_hierarchy *)
module saber_smop_term
  import saber_smop_pkg::*;
#(
    parameter int Width = 13
) (
    input  logic   [Width-1:0] sum_i,
    input  digit_e             digit_i,
    input  logic   [Width-1:0] value_i,
    output logic   [Width-1:0] sum_o
);

  logic [Width-1:0] inverse;  // of the multiple, less the one that completes a negation

  always_comb begin
    case (digit_i)
      Zero: inverse = '1;
      One: inverse = ~value_i;
      Two: inverse = ~(value_i << 1);
      default: inverse = value_i;
    endcase
  end

  // As a subtraction, whose operands synthesis cannot swap: the chain's bypass then takes sum_i.
  assign sum_o = Width'(({sum_i, 1'b0} - {inverse, digit_i != MinusOne}) >> 1);

endmodule
