// One stage of the radix-2 multi-path delay commutator: a Cooley-Tukey butterfly on coefficients
// 128 >> Stage apart, then the commutator that pairs them for the next stage. A frame's 128 pairs
// come without a gap; between frames any gap is allowed.
module saber_ntt_stage
  import saber_ntt_pkg::*;
#(
    parameter int Stage    = 0,
    // Derived: leave as they are.
    parameter int InWidth  = width(stage_bound(Stage)),
    parameter int OutWidth = width(stage_bound(Stage + 1))
) (
    input logic       clk_i,
    input logic       zeroize_i,
    input logic [5:0] phase_i,

    input logic                    valid_i,
    input frame_t                  frame_i,  // counts with the first pair
    input logic [1:0][InWidth-1:0] pair_i,

    output logic                     valid_o,
    output frame_t                   frame_o,
    output logic [1:0][OutWidth-1:0] pair_o
);

  localparam int Latency = 5, Delay = 64 >> Stage, Blocks = 2 ** Stage;
  localparam int ProductWidth = width(stage_bound(Stage + 1) - stage_bound(Stage));

  logic [6:0] time_q, time_d;

  assign time_d = time_q + 7'(valid_i);

  always_ff @(posedge clk_i) begin
    time_q <= time_d;
    if (time_q == 0 && (valid_i || zeroize_i)) frame_o <= frame_i;
    if (zeroize_i) time_q <= '0;
  end

  saber_ntt_delay #(1, Latency + Delay) u_valid (clk_i, phase_i, valid_i, valid_o);

  // The butterfly

  typedef logic [49:0] twiddles_t[Blocks];

  function automatic twiddles_t tabulate_twiddles();
    longint twiddle;
    for (int block = 0; block < Blocks; block++) begin
      twiddle = power(Psi, 64'({reversed(7'(block)), 1'b0}) + 64'(128 >> Stage));
      tabulate_twiddles[block] = {centred(twiddle << Split), centred(twiddle)};
    end
  endfunction

  twiddles_t twiddles = tabulate_twiddles();
  constant_t [1:0] ahead_q, twiddle_q;  // a block RAM is too slow to feed a DSP
  logic signed [InWidth-1:0] second_q, first;
  logic signed [ProductWidth-1:0] product;
  logic [OutWidth-1:0] sum_q, difference_q;

  always_ff @(posedge clk_i) begin
    {twiddle_q, ahead_q} <= {ahead_q, twiddles[int'(time_d)>>7-Stage]};
    second_q <= pair_i[1];
    sum_q <= OutWidth'(first) + OutWidth'(product);
    difference_q <= OutWidth'(first) - OutWidth'(product);
  end

  saber_ntt_delay #(InWidth, Latency - 1) u_first (clk_i, phase_i, pair_i[0], first);

  saber_ntt_multiply #(
      .ValueBound(stage_bound(Stage))
  ) u_multiply (
      .clk_i,
      .value_i  (second_q),
      .factor_i (twiddle_q[0]),
      .shifted_i(twiddle_q[1]),
      .product_o(product)
  );

  generate
    if (Delay == 0) begin : g_last
      assign pair_o = {difference_q, sum_q};
    end else begin : g_commutator
      logic swap;
      logic [OutWidth-1:0] difference, early;

      saber_ntt_delay #(1, Latency) u_swap (clk_i, phase_i, time_q[6-Stage], swap);
      saber_ntt_delay #(OutWidth, Delay) u_before (clk_i, phase_i, difference_q, difference);
      saber_ntt_delay #(OutWidth, Delay) u_after (clk_i, phase_i, early, pair_o[0]);

      assign {early, pair_o[1]} = swap ? {difference, sum_q} : {sum_q, difference};
    end
  endgenerate

endmodule
