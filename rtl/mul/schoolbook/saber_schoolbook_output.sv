// Adds the sums of a pass to their accumulator, lane by lane, and sends those of a last product out.
module saber_schoolbook_output
  import saber_pkg::*;
(
    input logic       clk_i,
    input logic       zeroize_i,
    input logic [8:0] zeroize_addr_i,

    input  logic claim_i,  // a pass ends
    // verilator lint_off UNUSEDSIGNAL
    input  tag_t tag_i,    // the secret's index is of no use here
    // verilator lint_on UNUSEDSIGNAL
    output logic busy_o,

    input logic              ends_i,  // its sums are there from the next cycle on
    input coeff_t [2:0][1:0] sums_i,

    output logic         result_valid_o,
    input  logic         result_ready_i,
    output coeff_t [1:0] result_o
);

  logic [1:0] accumulator_q, lane_q;
  logic [6:0] beat_q;
  logic first_q, last_q, reading_q, adding_q, summed_q, leaves, ends_pass;
  coeff_t [1:0] stored;

  assign result_valid_o = summed_q && last_q;
  assign leaves = summed_q && (result_ready_i || !last_q);
  assign ends_pass = lane_q == 2 || &beat_q;  // the last pass has work for only two lanes

  always_ff @(posedge clk_i) begin
    if (claim_i) begin
      {busy_o, accumulator_q, first_q, last_q} <= {1'b1, tag_i.accumulator, tag_i.first, tag_i.last};
    end
    reading_q <= ends_i || (leaves && !ends_pass);
    adding_q  <= reading_q;
    summed_q  <= adding_q || (summed_q && !leaves);
    if (adding_q || zeroize_i) begin
      for (int i = 0; i < 2; i++) result_o[i] <= sums_i[lane_q][i] + (first_q ? '0 : stored[i]);
    end
    if (leaves) {busy_o, lane_q} <= ends_pass ? '0 : {1'b1, lane_q + 1'b1};
    if (leaves) beat_q <= beat_q + 1'b1;
    if (zeroize_i) {busy_o, lane_q, last_q, reading_q, summed_q} <= '0;
    if (zeroize_i) {first_q, accumulator_q, beat_q} <= {1'b1, zeroize_addr_i};
  end

  saber_ram #(
      .Width   (26),
      .AddrBits(9)
  ) u_accumulators (
      .clk_i,
      .write_i     (leaves || zeroize_i),
      .write_addr_i({accumulator_q, beat_q}),
      .write_word_i(result_o),
      .read_addr_i ({accumulator_q, beat_q}),
      .read_word_o (stored)
  );

endmodule
