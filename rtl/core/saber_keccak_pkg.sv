// The constants of Keccak-f[1600] (FIPS 202, section 3.2). Lane (x, y) has the index x + 5y.
package saber_keccak_pkg;

  localparam int Rho[25] = '{
      0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14
  };

  // The shift register of algorithm 5. It starts at 1, and takes seven steps in each round.
  typedef logic [7:0] lfsr_t;

  function automatic lfsr_t lfsr_after(lfsr_t lfsr, int steps);
    lfsr_t stepped;
    stepped = lfsr;
    for (int i = 0; i < steps; i++) stepped = stepped << 1 ^ (stepped[7] ? 8'h71 : 8'h00);
    return stepped;
  endfunction

  // Bit j is bit 2^j - 1 of the round constant, whose other bits are zero.
  function automatic logic [6:0] short_constant(lfsr_t lfsr);
    logic [6:0] bits;
    for (int j = 0; j < 7; j++) bits[j] = 1'(lfsr_after(lfsr, j));
    return bits;
  endfunction

  function automatic logic [63:0] round_constant(logic [6:0] bits);
    logic [63:0] lane;
    lane = '0;
    for (int j = 0; j < 7; j++) lane[2**j-1] = bits[j];
    return lane;
  endfunction

endpackage
