// Two neighbouring coefficients of a product, from four terms a cycle on two multipliers. Each of
// these takes two magnitudes at once, 16 bits apart: 5 * 8,191 < 2^16, so they do not meet.
module saber_schoolbook_lane
  import saber_pkg::*;
(
    input logic clk_i,

    input coeff_t  [1:0] public_i,   // a[j] and a[j + 1]
    input logic          negated_i,  // both
    input secret_t [2:0] secret_i,   // s[k - j - 1], s[k - j] and s[k - j + 1]

    // A cycle later
    input logic counts_i,  // the terms are to be added
    input logic ends_i,  // and are the last

    output coeff_t [1:0] sums_o  // w[k] and w[k + 1], until the next end
);

  // As a subtraction, whose operands synthesis cannot swap: it then takes one LUT a bit.
  function automatic coeff_t add(coeff_t sum, logic negative, coeff_t magnitude);
    return 13'(({sum, 1'b0} - ({magnitude, 1'b0} ^ {14{!negative}})) >> 1);
  endfunction

  // verilator lint_off UNUSEDSIGNAL
  logic [1:0][1:0][15:0] products_q;  // only their residues mod 2^13 count
  // verilator lint_on UNUSEDSIGNAL
  logic [2:0] negative_q;
  coeff_t [1:0] totals_q, totals_d;

  always_comb begin
    totals_d = totals_q;
    for (int k = 0; k < 2; k++) begin
      for (int j = 0; j < 2; j++) begin
        totals_d[k] = add(totals_d[k], negative_q[1+k-j], products_q[j][k][12:0]);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    for (int j = 0; j < 2; j++) begin
      products_q[j] <= public_i[j] * {secret_i[2-j].magnitude, 13'b0, secret_i[1-j].magnitude};
    end
    for (int i = 0; i < 3; i++) negative_q[i] <= secret_i[i].negative ^ negated_i;
    if (ends_i) {sums_o, totals_q} <= {totals_d, 26'b0};
    else if (counts_i) totals_q <= totals_d;
  end

endmodule
