// What saber_sponge does, around the serial Keccak. A permutation takes 2,544 cycles. To absorb a
// block, it visits all 25 lanes, in 10 cycles each; to squeeze, only those of the rate.
(* keep_hierarchy *)
module saber_serial_sponge
  import saber_keccak_pkg::*, saber_opcodes_pkg::*, saber_pkg::*;
(
    input logic       clk_i,
    input logic       clear_i,
    input logic [7:0] clear_addr_i,  // a wipe counts through it
    input op_e        function_i,    // from a cycle before its first word

    input  logic  in_valid_i,
    output logic  in_ready_o,
    input  logic  in_pad_i,  // no word: the message ends
    input  word_t in_word_i,

    output logic  out_valid_o,
    input  logic  out_ready_i,
    output word_t out_word_o
);

  localparam lfsr_t LastRound = lfsr_after(8'd1, 7 * 23);

  logic running_q, squeezing_q;  // it permutes, squeezes, or else absorbs
  logic fresh_q;  // the first block of a message
  logic open_q;  // the next lane takes a word, or the start of the padding
  logic padded_q, busy_q, start, done, at_last_lane;
  logic [4:0] lane, last_lane_q;
  lfsr_t lfsr_q;
  word_t addend;

  assign start = !busy_q && !out_valid_o && (in_valid_i || !open_q);
  assign in_ready_o = done && open_q;
  assign at_last_lane = lane == last_lane_q;

  always_comb begin
    addend = running_q && lane == 0 ? round_constant(short_constant(lfsr_q)) : '0;
    if (open_q && busy_q) addend |= !padded_q ? in_word_i : last_lane_q == 20 ? 64'h1f : 64'h06;
    if (padded_q && at_last_lane && !running_q) addend[63] = 1'b1;
  end

  always_ff @(posedge clk_i) begin
    last_lane_q <= function_i == OpShake128 ? 5'd20 : function_i == OpSha3_256 ? 5'd16 : 5'd8;
    busy_q <= start || (busy_q && !done);
    if (start && open_q) padded_q <= in_pad_i;
    if (out_ready_i) out_valid_o <= 1'b0;

    if (done && running_q) begin
      lfsr_q <= lfsr_after(lfsr_q, 7);
      if (lfsr_q == LastRound) {running_q, squeezing_q, open_q} <= {1'b0, padded_q, !padded_q};
    end else if (done && squeezing_q) begin
      out_valid_o <= 1'b1;
      if (at_last_lane) {running_q, squeezing_q} <= 2'b10;
    end else if (done) begin
      if (padded_q || at_last_lane) open_q <= 1'b0;
      if (lane == 24) {running_q, fresh_q} <= 2'b10;
    end

    if (!running_q) lfsr_q <= 8'd1;
    if (clear_i) {running_q, squeezing_q, padded_q, busy_q, out_valid_o} <= '0;
    if (clear_i) {fresh_q, open_q} <= '1;
  end

  saber_serial_keccak u_keccak (
      .clk_i,
      .clear_i,
      .clear_addr_i,
      .start_i (start),
      .round_i (running_q),
      .fresh_i (fresh_q),
      .rewind_i(squeezing_q && at_last_lane),
      .addend_i(addend),
      .done_o  (done),
      .lane_o  (lane),
      .hold_i  (out_valid_o),
      .word_o  (out_word_o)
  );

endmodule
