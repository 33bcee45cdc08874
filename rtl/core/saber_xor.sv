// The XOR of several vectors, as a module that synthesis keeps. Left to itself, it would copy
// these terms into each of their many users.
(* keep_hierarchy *)
module saber_xor #(
    parameter int Terms = 2,
    parameter int Width = 320
) (
    input  logic [Terms-1:0][Width-1:0] terms_i,
    output logic [Width-1:0]            sum_o
);

  always_comb begin
    sum_o = '0;
    for (int i = 0; i < Terms; i++) sum_o ^= terms_i[i];
  end

endmodule
