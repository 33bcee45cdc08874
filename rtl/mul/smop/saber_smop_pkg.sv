// A secret coefficient as two radix-4 digits. Each picks a multiple that needs no adder, so that
// one LUT a bit both selects it and adds it.
package saber_smop_pkg;

  typedef enum logic [1:0] {
    Zero,
    One,
    Two,
    MinusOne
  } digit_e;

  // ones + 4 * fours spans -5 to 6 without a Two in fours.
  typedef struct packed {
    digit_e fours;
    digit_e ones;
  } digits_t;

endpackage
