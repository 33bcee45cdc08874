// Adds digits_i[row] * (value_i << Shift) to every row. Kept whole, it maps to one LUT a bit on a
// carry chain: that LUT picks the multiple, gives it its sign and adds it.
(* keep_hierarchy *)
module saber_tmvp_layer
  import saber_pkg::*, saber_tmvp_pkg::*;
#(
    parameter int Shift = 0,
    // Derived: leave as it is.
    parameter int Width = 13 - Shift
) (
    input  coeff_t [ Rows-1:0] sums_i,
    input  digit_t [ Rows-1:0] digits_i,
    input  logic   [Width-1:0] value_i,
    output coeff_t [ Rows-1:0] sums_o
);

  function automatic logic [Width-1:0] add(logic [Width-1:0] sum, digit_t digit);
    logic [Width-1:0] multiple = {Width{digit.one}} & value_i | {Width{digit.two}} & value_i << 1;
    // As a subtraction, whose operands synthesis cannot swap: the chain's bypass then takes sum.
    return Width'(({sum, 1'b0} - ({multiple, 1'b0} ^ {(Width + 1) {!digit.negative}})) >> 1);
  endfunction

  always_comb begin
    sums_o = sums_i;
    for (int row = 0; row < Rows; row++) begin
      sums_o[row][12:Shift] = add(sums_i[row][12:Shift], digits_i[row]);
    end
  end

endmodule
