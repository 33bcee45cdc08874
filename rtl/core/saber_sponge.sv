// SHAKE-128, SHA3-256 and SHA3-512 over messages of whole words, at one round a cycle. A block
// takes 24 cycles if Buffered (which costs 2,368 flip-flops), and otherwise one more for each word.
// SHAKE-128 absorbs at most 16 words: the lanes beyond SHA3-256's rate have no way in.
(* keep_hierarchy *)
module saber_sponge
  import saber_keccak_pkg::*, saber_opcodes_pkg::*, saber_pkg::*;
#(
    parameter bit Buffered = 0
) (
    input logic clk_i,
    input logic clear_i,
    input op_e  function_i,  // from a cycle before its first word

    input  logic  in_valid_i,
    output logic  in_ready_o,
    input  logic  in_pad_i,  // no word: the message ends
    input  word_t in_word_i,

    output logic  out_valid_o,
    input  logic  out_ready_i,
    output word_t out_word_o
);

  localparam int InLanes = 17, OutLanes = 21;

  word_t [24:0] state_q, state_d, rounded;
  logic running_q, last_round_q, restart;
  logic [4:0] round_q;
  lfsr_t lfsr_q, lfsr_d;
  logic [6:0] constant;

  assign constant = short_constant(lfsr_q);
  assign lfsr_d = lfsr_after(lfsr_q, 7);

  saber_keccak_round u_round (.state_i(state_q), .constant_i(constant), .state_o(rounded));

  logic resting;  // no round runs in the next cycle, unless it is restarted
  assign resting = !running_q || last_round_q;

  always_ff @(posedge clk_i) begin
    {round_q, lfsr_q} <= resting || clear_i ? {5'd0, 8'd1} : {round_q + 1'b1, lfsr_d};
    last_round_q <= !clear_i && round_q == 22;
    running_q <= !clear_i && (restart || !resting);
  end

  logic [4:0] lane_q, last_lane_q;
  logic put, get, at_last_lane;
  logic full_q, full_d;  // a whole block has come in
  logic padded_q, squeezing_q;
  logic absorb;  // the block is in the state after this cycle
  logic available;
  word_t in_word;
  word_t [InLanes-1:0] addend;
  logic [InLanes-1:0] add;
  word_t [OutLanes-1:0] block_out;

  assign at_last_lane = lane_q == last_lane_q;
  assign in_word = !in_pad_i ? in_word_i : last_lane_q == 20 ? 64'h1f : 64'h06;
  assign put = in_valid_i && in_ready_o;
  assign get = available && (!out_valid_o || out_ready_i);
  assign full_d = put ? at_last_lane || in_pad_i : full_q && !absorb;

  always_ff @(posedge clk_i) begin
    if (put || get) lane_q <= at_last_lane || (put && in_pad_i) ? '0 : lane_q + 1'b1;
    last_lane_q <= function_i == OpShake128 ? 5'd20 : function_i == OpSha3_256 ? 5'd16 : 5'd8;
    if (put) padded_q <= in_pad_i;
    if (absorb) squeezing_q <= padded_q;
    if (get) out_word_o <= block_out[lane_q];
    full_q <= full_d;
    out_valid_o <= get || (out_valid_o && !out_ready_i);
    if (clear_i) {lane_q, padded_q, squeezing_q, full_q, out_valid_o, out_word_o} <= '0;
  end

  generate
    genvar i;
    if (Buffered) begin : g_buffered
      word_t [InLanes-1:0] block_q;
      logic capture_q, capture_d;

      assign in_ready_o = !full_q;
      assign add = {InLanes{absorb}};
      assign addend = absorb ? block_q : '0;
      assign capture_d = squeezing_q && resting && !available;
      assign restart = absorb || capture_d;

      for (i = 0; i < InLanes; i++) begin : g_block
        always_ff @(posedge clk_i) begin
          if (absorb || clear_i) block_q[i] <= '0;
          else if (put && lane_q == i) block_q[i] <= in_word;
        end
      end

      always_ff @(posedge clk_i) begin
        // A block joins the result of the last round, so that the next permutation follows at once.
        absorb <= full_d && (resting || round_q == 22) && !absorb;
        capture_q <= capture_d;
        if (capture_q) block_out <= state_q[OutLanes-1:0];
        available <= capture_q || (available && !(get && at_last_lane));
        if (clear_i) {absorb, capture_q, available, block_out} <= '0;
      end
    end else begin : g_direct
      word_t word_q;

      assign in_ready_o = !full_q && resting;
      assign absorb = full_q;
      assign addend = running_q ? '0 : {InLanes{word_q}};
      assign available = squeezing_q && !running_q;
      assign block_out = state_q[OutLanes-1:0];
      assign restart = absorb || (get && at_last_lane);

      always_ff @(posedge clk_i) begin
        word_q <= in_word;
        for (int j = 0; j < InLanes; j++) add[j] <= !clear_i && put && lane_q == 5'(j);
      end
    end

    for (i = 0; i < 25; i++) begin : g_lane
      word_t permuted, summed;
      logic closes;  // the padding's last bit falls in this lane

      assign permuted = running_q ? rounded[i] : state_q[i];
      if (i < InLanes) begin : g_rate
        assign summed = running_q || add[i] ? permuted ^ addend[i] : state_q[i];
      end else begin : g_rest
        assign summed = permuted;
      end
      assign closes = (i == 8 || i == 16 || i == 20) && absorb && padded_q &&
          last_lane_q == 5'(i);
      assign state_d[i] = {summed[63] ^ closes, summed[62:0]};
    end
  endgenerate

  always_ff @(posedge clk_i) state_q <= clear_i ? '0 : state_d;

endmodule
