// Reads the three finished half products a beat a cycle, joins them, adds them to their
// accumulator, and queues the sums of a last product. It never stalls: a beat of such a product
// enters the multiplier only when it has claimed a place in the queue.
module saber_tmvp_output
  import saber_pkg::*;
(
    input  logic       clk_i,
    input  logic       zeroize_i,
    input  logic [7:0] zeroize_addr_i,
    output logic       idle_o,

    input  logic claim_i,
    output logic room_o,

    input  logic              ends_i,   // the halves can be read from the next cycle on
    // verilator lint_off UNUSEDSIGNAL
    input  tag_t              tag_i,    // the secret's index is of no use here
    // verilator lint_on UNUSEDSIGNAL
    output logic   [5:0]      pair_o,
    input  coeff_t [2:0][1:0] pairs_i,  // two cycles later, and negated

    output logic         result_valid_o,
    input  logic         result_ready_i,
    output coeff_t [3:0] result_o
);

  typedef struct packed {
    logic       valid;
    logic       first;
    logic       last;
    logic [1:0] accumulator;
    logic [5:0] pair;
  } beat_t;

  // The stages: read the halves, read the accumulator, join, add, write.
  beat_t [4:0] beats_q;
  coeff_t [3:0] stored, stored_q, joined_q, sums_q;

  assign pair_o = beats_q[0].pair;

  always_ff @(posedge clk_i) begin
    beats_q[4:1] <= beats_q[3:0];
    if (ends_i) beats_q[0] <= {1'b1, tag_i.first, tag_i.last, tag_i.accumulator, 6'd0};
    else if (&pair_o) beats_q[0].valid <= 1'b0;
    else beats_q[0].pair <= pair_o + 1'b1;
    stored_q <= beats_q[2].first ? '0 : stored;
    for (int i = 0; i < 4; i++) begin
      joined_q[i] <= pairs_i[0][i/2] + pairs_i[1+i%2][i/2];
      sums_q[i]   <= stored_q[i] - joined_q[i];
    end
    if (zeroize_i) beats_q[0] <= {3'b010, zeroize_addr_i};
  end

  saber_ram #(
      .Width   (52),
      .AddrBits(8)
  ) u_accumulators (
      .clk_i,
      .write_i     (beats_q[4].valid || zeroize_i),
      .write_addr_i({beats_q[4].accumulator, beats_q[4].pair}),
      .write_word_i(sums_q),
      .read_addr_i ({beats_q[1].accumulator, beats_q[1].pair}),
      .read_word_o (stored)
  );

  // The queue holds two results, so that one leaves while the next product runs.
  logic [7:0] owed_q;
  logic [7:0] head_q, head_d, tail_q;
  logic put, take;

  assign put = beats_q[4].valid && beats_q[4].last;
  assign take = result_valid_o && result_ready_i;
  assign head_d = take ? head_q + 1'b1 : head_q;
  assign room_o = !owed_q[7];

  always_comb begin
    idle_o = owed_q == 0;
    for (int i = 0; i < 5; i++) idle_o &= !beats_q[i].valid;
  end

  always_ff @(posedge clk_i) begin
    if (claim_i != take) owed_q <= owed_q + (take ? 8'hff : 8'h01);
    if (put) tail_q <= tail_q + 1'b1;
    head_q <= head_d;
    result_valid_o <= head_d != tail_q;
    if (zeroize_i) {owed_q, head_q, result_valid_o, tail_q} <= {17'b0, zeroize_addr_i};
  end

  saber_ram #(
      .Width   (52),
      .AddrBits(7),
      .Style   ("distributed")
  ) u_queue (
      .clk_i,
      .write_i     (put || zeroize_i),
      .write_addr_i(tail_q[6:0]),
      .write_word_i(sums_q),
      .read_addr_i (head_d[6:0]),
      .read_word_o (result_o)
  );

endmodule
