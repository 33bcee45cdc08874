// The U x U multiply-and-add cell, and the accumulator that sums its outputs over a pass.
module saber_smop_cell
  import saber_pkg::*, saber_smop_pkg::*;
#(
    parameter int U = 8
) (
    input logic clk_i,
    input logic zeroize_i,
    input logic ends_pass_i,

    // Three cycles after the step
    input coeff_t [U-1:0] lower_i,  // the first column
    input coeff_t [U-1:1] upper_i,  // the rest of the first row, from right to left
    input digits_t [1:0][U-1:0] digits_i,

    output logic           valid_o,
    output coeff_t [U-1:0] sums_o  // they stay until the next pass ends
);

  localparam int Pairs = U / 2, Latency = 5 + $clog2(Pairs);

  logic [Latency-1:0] ends_q;
  // An odd column works a cycle after the even one to whose sum it adds.
  coeff_t [2*U-1:1] diagonals;
  coeff_t [2*U-2:1] diagonals_q;
  digits_t [1:0][Pairs-1:0] digits_q;

  assign diagonals = {lower_i, upper_i};

  always_ff @(posedge clk_i) begin
    diagonals_q <= diagonals[2*U-2:1];
    for (int i = 0; i < U; i++) digits_q[i%2][i/2] <= digits_i[i%2][i|1];
  end

  always_ff @(posedge clk_i) {valid_o, ends_q} <= zeroize_i ? '0 : {ends_q, ends_pass_i};

  generate
    genvar row, column, n;
    for (row = 0; row < U; row++) begin : g_row
      // A pipelined tree: node n adds the nodes 2n and 2n + 1, and a leaf adds two columns.
      coeff_t tree_q[1:2*Pairs-1];
      coeff_t total_q, total_d;

      for (column = 0; column < U; column++) begin : g_column
        coeff_t entry, earlier, ones, sum;
        digits_t digits;

        assign sum[1:0] = ones[1:0];

        saber_smop_term #(13) u_ones (earlier, digits.ones, entry, ones);
        saber_smop_term #(11) u_fours (ones[12:2], digits.fours, entry[10:0], sum[12:2]);

        if (column % 2 == 0) begin : g_even
          assign entry   = diagonals[U+row-column];
          assign digits  = digits_i[row>=column][column];
          assign earlier = '0;
        end else begin : g_odd
          assign entry  = diagonals_q[U+row-column];
          assign digits = digits_q[row>=column][column/2];
          always_ff @(posedge clk_i) begin
            {earlier, tree_q[Pairs+column/2]} <= {g_column[column-1].sum, sum};
          end
        end
      end

      for (n = 1; n < Pairs; n++) begin : g_node
        always_ff @(posedge clk_i) tree_q[n] <= tree_q[2*n] + tree_q[2*n+1];
      end

      assign total_d = total_q + tree_q[1];

      always_ff @(posedge clk_i) begin
        total_q <= ends_q[Latency-1] || zeroize_i ? '0 : total_d;
        if (ends_q[Latency-1] || zeroize_i) sums_o[row] <= total_d;
      end
    end
  endgenerate

endmodule
