// The lightweight schoolbook multiplier: twelve terms a cycle, in three lanes that share one
// secret memory. A pass of 128 steps makes six coefficients, and 43 passes make a product.
//
// Continue both operands by a[i + 256] = -a[i]. Then w[k] is the sum of a[j] s[k - j] over any 256
// consecutive j. So the secret runs backwards through a window without ever a jump, and for the
// next pass the public polynomial skips six coefficients. The first pass takes it from the stream.
module saber_schoolbook
  import saber_pkg::*;
#(
    parameter int Lanes = 2  // only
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

  localparam logic [5:0] LastPass = 42, Priming = '1;

  // Three steps that add nothing fill the window. They count as the end of pass -1, where the
  // counters rest between products. The top bit of a position is its sign.

  logic [5:0] pass_q;
  logic [6:0] step_q;
  logic [7:0] public_at_q, secret_at_q;
  logic priming_q, loading_q, draining, may_step, step, ends_pass, ends_product;
  tag_t tag_q, tag;

  assign tag = priming_q ? public_tag_i : tag_q;
  assign may_step = !(&step_q && draining && !priming_q);
  assign step = may_step && (public_valid_i || !(priming_q || loading_q));
  assign ends_pass = step && &step_q && !priming_q;
  assign ends_product = ends_pass && pass_q == LastPass;
  assign public_ready_o = loading_q && may_step;
  assign secret_ready_o = 1'b1;
  assign idle_o = priming_q && !draining;

  always_ff @(posedge clk_i) begin
    if (step) begin
      {pass_q, step_q} <= {pass_q, step_q} + 1'b1;
      secret_at_q <= secret_at_q - 1'b1;
      if (!priming_q) public_at_q <= public_at_q + (&step_q ? 8'd4 : 8'd1);
      if (&step_q) {loading_q, priming_q} <= {priming_q, 1'b0};
    end
    tag_q <= tag;
    if (ends_product || zeroize_i) begin
      {pass_q, step_q, secret_at_q} <= {Priming, 7'd125, 8'd2};
      {priming_q, loading_q, public_at_q} <= {2'b10, zeroize_i ? zeroize_addr_i[7:0] : 8'd0};
    end
  end

  // The memories

  logic [6:0] secret_beat_q, public_addr_q;
  secret_t [1:0] secret_pair;
  coeff_t [1:0] public_pair;

  always_ff @(posedge clk_i) begin
    if (secret_valid_i) secret_beat_q <= secret_beat_q + 1'b1;
    if (zeroize_i) secret_beat_q <= zeroize_addr_i[6:0];
    public_addr_q <= public_at_q[6:0];
  end

  saber_ram #(
      .Width   (8),
      .AddrBits(9),
      .Style   ("distributed")
  ) u_secrets (
      .clk_i,
      .write_i     (secret_valid_i || zeroize_i),
      .write_addr_i({zeroize_i ? zeroize_addr_i[8:7] : secret_index_i, secret_beat_q}),
      .write_word_i(secret_i),
      .read_addr_i ({tag.secret, secret_at_q[6:0]}),
      .read_word_o (secret_pair)
  );

  saber_ram #(
      .Width   (26),
      .AddrBits(7),
      .Style   ("distributed")
  ) u_public (
      .clk_i,
      .write_i     (loading_q || zeroize_i),
      .write_addr_i(public_at_q[6:0]),
      .write_word_i(public_i),
      .read_addr_i (public_addr_q),
      .read_word_o (public_pair)
  );

  // The lanes. Bit n of a delay is for the step that was taken n + 1 cycles ago.

  logic [2:0] counts_q, ends_q;
  logic [1:0] negated_q;
  logic shift_q, wrapped_q;
  secret_t [7:0] window_q;
  coeff_t [2:0][1:0] sums;

  always_ff @(posedge clk_i) begin
    {shift_q, wrapped_q} <= {step || zeroize_i, secret_at_q[7]};
    counts_q <= {counts_q[1:0], step && !priming_q};
    ends_q <= {ends_q[1:0], ends_pass};
    negated_q <= {negated_q[0], public_at_q[7]};
    if (shift_q) window_q <= {window_q[5:0], secret_pair ^ {2{wrapped_q, 3'b0}}};
  end

  generate
    genvar lane;
    for (lane = 0; lane < 3; lane++) begin : g_lane
      saber_schoolbook_lane u_lane (
          .clk_i,
          .public_i (public_pair),
          .negated_i(negated_q[1]),
          .secret_i (window_q[2*lane+1+:3]),
          .counts_i (counts_q[2]),
          .ends_i   (ends_q[2] || zeroize_i),
          .sums_o   (sums[lane])
      );
    end
  endgenerate

  saber_schoolbook_output u_output (
      .*,
      .zeroize_addr_i(zeroize_addr_i[8:0]),
      .claim_i       (ends_pass),
      .tag_i         (tag_q),
      .busy_o        (draining),
      .ends_i        (ends_q[2]),
      .sums_i        (sums)
  );

endmodule
