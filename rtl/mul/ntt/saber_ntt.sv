// The NTT multiplier: one pipeline, which takes a polynomial every 128 cycles and never turns round.
//
// It computes F(x)[k] = x(Psi^(2k + 1)), and then multiplies by a factor. With T[k] = Scale Psi^k,
//
//     S = T F(s)    W = sum of F(a) S    w = T F(W backwards)
//
// so the inverse transform is the forward one, and needs no twiddles, switches or mode of its own.
// The result is exact while no true coefficient passes 2^24 - 2^18. With a read as signed, that holds
// for every sum whose secrets' largest magnitudes add up to at most 15; Saber's reach 12.
module saber_ntt
  import saber_pkg::*, saber_ntt_pkg::*;
#(
    parameter int Lanes = 4  // 2 or 4
) (
    input  logic  clk_i,
    input  logic  zeroize_i,
    // verilator lint_off UNUSEDSIGNAL
    input  addr_t zeroize_addr_i,  // these RAMs need only the low bits
    // verilator lint_on UNUSEDSIGNAL
    output logic  idle_o,

    input  logic                secret_valid_i,
    output logic                secret_ready_o,
    input  secret_t [Lanes-1:0] secret_i,
    input  logic    [      1:0] secret_index_i,

    input  logic               public_valid_i,
    output logic               public_ready_o,
    input  coeff_t [Lanes-1:0] public_i,
    input  tag_t               public_tag_i,

    output logic               result_valid_o,
    input  logic               result_ready_i,
    output coeff_t [Lanes-1:0] result_o
);

  // Frames start here. New polynomials go before finished sums, so that these fill the gap in which
  // the very last product comes through. The four slots for sums are counted mod 8.

  logic [2:0] sums_claimed_q, sums_filled_q, sums_started_q;
  logic [1:0] in_flight_q, sum_slot_q;
  logic [6:0] time_q;
  logic running_q, free, waiting, ends_sum, room, drained, starts_new, starts_sum;
  frame_t waiting_frame, frame_q;

  assign free = !running_q || &time_q;
  assign ends_sum = waiting_frame.kind == Public && waiting_frame.tag.last;
  assign starts_new = free && waiting && !(ends_sum && sums_claimed_q == (sums_started_q ^ 3'b100));
  assign starts_sum = free && !starts_new && sums_filled_q != sums_started_q && room;
  assign idle_o = !waiting && in_flight_q == 0 && sums_claimed_q == sums_started_q && drained;

  logic done_valid, done_sum, retires;
  logic [6:0] done_time;
  // verilator lint_off UNUSEDSIGNAL
  frame_t done_frame;  // its indices have served
  // verilator lint_on UNUSEDSIGNAL
  residue_t [1:0] done_pair;

  assign done_sum = done_valid && done_frame.kind == Public && done_frame.tag.last;
  assign retires = done_valid && &done_time;

  always_ff @(posedge clk_i) begin
    if (running_q) time_q <= time_q + 1'b1;
    if (free) begin
      running_q <= starts_new || starts_sum;
      frame_q <= {starts_sum ? Sum : waiting_frame.kind, waiting_frame.tag};
      sum_slot_q <= sums_started_q[1:0];
    end
    if (starts_new && ends_sum) sums_claimed_q <= sums_claimed_q + 1'b1;
    if (done_sum && retires) sums_filled_q <= sums_filled_q + 1'b1;
    if (starts_sum) sums_started_q <= sums_started_q + 1'b1;
    in_flight_q <= in_flight_q + 2'(starts_new || starts_sum) - 2'(retires);
    if (zeroize_i) {running_q, time_q, in_flight_q, sums_claimed_q, sums_started_q} <= '0;
    if (zeroize_i) sums_filled_q <= {1'b0, zeroize_addr_i[8:7]};
  end

  coeff_t [1:0] new_pair;
  residue_t [1:0] sum_pair, pair_q;
  logic [1:0] valid_q;
  logic is_sum_q;

  saber_ntt_input #(
      .Lanes(Lanes)
  ) u_input (
      .*,
      .zeroize_addr_i(zeroize_addr_i[7-$clog2(Lanes):0]),
      .waiting_o     (waiting),
      .frame_o       (waiting_frame),
      .start_i       (starts_new),
      .time_i        (time_q),
      .pair_o        (new_pair)
  );

  saber_ram #(
      .Width   (52),
      .AddrBits(9)
  ) u_sums (
      .clk_i,
      .write_i     (done_sum || zeroize_i),
      .write_addr_i({sums_filled_q[1:0], done_time}),
      .write_word_i(done_pair),
      .read_addr_i ({sum_slot_q, ~reversed(time_q)}),
      .read_word_o (sum_pair)
  );

  // Zeros enter between frames, which is also how a wipe reaches the pipeline.
  always_ff @(posedge clk_i) begin
    {valid_q, is_sum_q} <= {valid_q[0], running_q, frame_q.kind == Sum};
    for (int i = 0; i < 2; i++) pair_q[i] <= is_sum_q ? sum_pair[1-i] : 26'(signed'(new_pair[i]));
    if (!valid_q[0]) pair_q <= '0;
  end

  logic [5:0] phase_q;

  always_ff @(posedge clk_i) phase_q <= zeroize_i ? zeroize_addr_i[5:0] : phase_q - 1'b1;

  generate
    genvar stage;
    for (stage = 0; stage <= 8; stage++) begin : g_after
      logic valid;
      frame_t frame;
      logic [1:0][width(stage_bound(stage))-1:0] pair;

      if (stage == 0) begin : g_start
        assign {valid, frame, pair} = {valid_q[1], frame_q, pair_q};
      end else begin : g_stage
        saber_ntt_stage #(
            .Stage(stage - 1)
        ) u_stage (
            .clk_i,
            .zeroize_i,
            .phase_i(phase_q),
            .valid_i(g_after[stage-1].valid),
            .frame_i(g_after[stage-1].frame),
            .pair_i (g_after[stage-1].pair),
            .valid_o(valid),
            .frame_o(frame),
            .pair_o (pair)
        );
      end
    end
  endgenerate

  saber_ntt_pointwise u_pointwise (
      .clk_i,
      .zeroize_i,
      .zeroize_addr_i(zeroize_addr_i[8:0]),
      .phase_i       (phase_q),
      .valid_i       (g_after[8].valid),
      .frame_i       (g_after[8].frame),
      .pair_i        (g_after[8].pair),
      .valid_o       (done_valid),
      .frame_o       (done_frame),
      .time_o        (done_time),
      .pair_o        (done_pair)
  );

  // A residue of a true coefficient is that coefficient: any other is too far from zero.
  saber_ntt_output #(
      .Lanes(Lanes)
  ) u_output (
      .*,
      .zeroize_slot_i(zeroize_addr_i[8:7]),
      .idle_o        (drained),
      .claim_i       (starts_sum),
      .room_o        (room),
      .valid_i       (done_valid && done_frame.kind == Sum),
      .time_i        (done_time),
      .pair_i        ({done_pair[1][12:0], done_pair[0][12:0]})
  );

endmodule
