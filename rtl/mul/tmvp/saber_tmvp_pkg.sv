// An entry of a Toeplitz matrix, from -10 to 10, as ones + 4 * fours with digits from -2 to 2.
// The multiples that the digits pick are then shifts of one shared value, and need no adder.
package saber_tmvp_pkg;

  localparam int Rows = 128;

  typedef struct packed {
    logic negative;
    logic two;
    logic one;
  } digit_t;

  // The first column of a matrix.
  typedef struct packed {
    digit_t [Rows-1:0] fours;
    digit_t [Rows-1:0] ones;
  } matrix_t;

endpackage
