// Compares words with those that the memory returns three cycles later, and remembers a mismatch.
module saber_verify
  import saber_pkg::*;
(
    input  logic  clk_i,
    input  logic  clear_i,
    input  word_t word_i,
    input  logic  arrive_i,
    input  word_t stored_i,
    output logic  mismatch_o
);

  word_t [2:0] delay_q;

  always_ff @(posedge clk_i) begin
    delay_q <= {delay_q[1:0], word_i};
    mismatch_o <= mismatch_o || (arrive_i && stored_i != delay_q[2]);
    if (clear_i) {delay_q, mismatch_o} <= '0;
  end

endmodule
