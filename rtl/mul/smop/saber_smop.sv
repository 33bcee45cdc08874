// The SMOP multiplier: scalable matrix originated processing.
//
// Cut the public polynomial G, the secret D and their product W into V = 256 / U blocks of U
// coefficients. Then W[k] is the sum over j of T(k - j) * D[j], where T(m) is the U x U Toeplitz
// matrix that has block G[m] on and below its diagonal and G[m - 1] above it, and a block with a
// negative index is minus the block V places on. One such term is added each cycle: pass k, step j.
// Two circular shift registers present the operands; the first pass fills them as it goes.
module saber_smop
  import saber_pkg::*, saber_smop_pkg::*;
#(
    parameter int U = 8,  // 2, 4 or 8, and at least Lanes
    parameter int Lanes = 4,
    parameter int NoLutRam = 0  // 1: for a part that has only block RAM; Lanes is then at most 2
) (
    input  logic  clk_i,
    input  logic  zeroize_i,
    input  addr_t zeroize_addr_i,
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

  localparam int V = 256 / U, IndexBits = $clog2(V);

  // The control unit. Between products both counters rest at V - 1, and one cycle that adds
  // nothing brings in G[0].

  logic [IndexBits-1:0] pass_q, step_q, public_block_q;
  tag_t tag_q, waiting_tag;
  logic running_q, waiting, draining, prime, step, ends_pass, first_pass;

  assign prime = !running_q && waiting;
  assign step = running_q && !(&step_q && draining);
  assign ends_pass = step && &step_q;
  assign first_pass = pass_q == 0;
  assign idle_o = !running_q && !waiting && !draining;

  // Bit n of each is for the step that was taken n + 1 cycles ago.
  logic [1:0] step_delay_q, shift_public_q, load_q;
  logic shift_secret_q;

  always_ff @(posedge clk_i) begin
    if (ends_pass && &pass_q) running_q <= 1'b0;
    else if (prime || step) {running_q, pass_q, step_q} <= {1'b1, {pass_q, step_q} + 1'b1};
    if (prime) tag_q <= waiting_tag;
    public_block_q <= ~step_q;
    step_delay_q <= {step_delay_q[0], step};
    shift_secret_q <= step;
    // The last matrix of one pass is, but for its signs, the first of the next.
    shift_public_q <= {shift_public_q[0], prime || (step && (step_q != 0 || first_pass))};
    load_q <= {load_q[0], prime || first_pass};
    if (zeroize_i) {running_q, tag_q, step_delay_q} <= '0;
    if (zeroize_i) {pass_q, step_q, shift_secret_q, shift_public_q, load_q} <= '1;
  end

  secret_t [U-1:0] secret_block, d;
  coeff_t [U-1:0] public_block, sums;
  coeff_t [1:0][U-1:0] g;  // G[m] and G[m - 1]
  digits_t [1:0][U-1:0] digits;
  logic sums_valid;

  saber_smop_input #(
      .U    (U),
      .Lanes(Lanes)
  ) u_input (
      .*,
      .waiting_o     (waiting),
      .tag_o         (waiting_tag),
      .release_i     (ends_pass && first_pass),
      .secret_addr_i ({tag_q.secret, step_q}),
      .secret_block_o(secret_block),
      .public_addr_i (public_block_q),
      .public_block_o(public_block)
  );

  saber_smop_ring #(
      .Width (4 * U),
      .Length(V),
      .Taps  (1),
      .InRam (NoLutRam != 0)
  ) u_secret_ring (
      .clk_i,
      .zeroize_i,
      .zeroize_addr_i,
      .shift_i(shift_secret_q),
      .load_i (load_q[0]),
      .block_i(secret_block),
      .taps_o (d)
  );

  saber_smop_ring #(
      .Width (13 * U),
      .Length(V),
      .Taps  (2),
      .InRam (NoLutRam != 0)
  ) u_public_ring (
      .clk_i,
      .zeroize_i,
      .zeroize_addr_i,
      .shift_i(shift_public_q[1]),
      .load_i (load_q[1]),
      .block_i(public_block),
      .taps_o (g)
  );

  saber_smop_sign #(
      .U(U)
  ) u_sign (
      .clk_i,
      .step_i       (step),
      .starts_pass_i(step_q == 0),
      .diagonal_i   (step_q == pass_q),
      .valid_i      (step_delay_q[1]),
      .secret_i     (d),
      .digits_o     (digits)
  );

  saber_smop_cell #(
      .U(U)
  ) u_cell (
      .clk_i,
      .zeroize_i,
      .ends_pass_i(ends_pass),
      .lower_i    (g[1]),
      .upper_i    (g[0][U-1:1]),
      .digits_i   (digits),
      .valid_o    (sums_valid),
      .sums_o     (sums)
  );

  saber_smop_output #(
      .U         (U),
      .Lanes     (Lanes),
      .SinglePort(NoLutRam != 0)
  ) u_output (
      .*,
      .claim_i(ends_pass),
      .tag_i  (tag_q),
      .block_i(pass_q),
      .busy_o (draining),
      .valid_i(sums_valid),
      .sums_i (sums)
  );

endmodule
