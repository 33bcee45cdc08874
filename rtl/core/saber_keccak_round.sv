// One round of Keccak-f[1600] (FIPS 202, section 3.2). Lane (x, y) has the index x + 5y. Once
// theta's effect is known, each bit is a function of six: one LUT.
(* keep_hierarchy *)
module saber_keccak_round
  import saber_keccak_pkg::*, saber_pkg::*;
(
    input  word_t [24:0] state_i,
    input  logic  [ 6:0] constant_i,  // bit j is bit 2^j - 1 of the round constant
    output word_t [24:0] state_o
);

  function automatic word_t rotate(word_t lane, int by);
    return lane << by | lane >> (64 - by);
  endfunction

  word_t [4:0] parity, left, right, effect;
  word_t moved[25];
  word_t iota;

  saber_xor #(.Terms(5)) u_parity (.terms_i(state_i), .sum_o(parity));
  saber_xor #(.Terms(2)) u_effect (.terms_i({left, right}), .sum_o(effect));

  assign iota = round_constant(constant_i);

  generate
    genvar x, y;
    for (x = 0; x < 5; x++) begin : g_column
      assign left[x]  = parity[(x+4)%5];
      assign right[x] = rotate(parity[(x+1)%5], 1);
      for (y = 0; y < 5; y++) begin : g_lane
        assign moved[y+5*((2*x+3*y)%5)] = rotate(state_i[x+5*y] ^ effect[x], Rho[x+5*y]);
        assign state_o[x+5*y] = moved[x+5*y] ^ (~moved[(x+1)%5+5*y] & moved[(x+2)%5+5*y]) ^
            (x + y == 0 ? iota : '0);
      end
    end
  endgenerate

endmodule
