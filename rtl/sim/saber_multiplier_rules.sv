// The rules of the multiplier interface, for both of its sides. It has the ports of a multiplier, as
// inputs, so `.*` connects it. It waits for the first wipe, and a wipe erases it too.
module saber_multiplier_rules
  import saber_pkg::*;
#(
    parameter int Lanes   = 4,
    parameter bit Overlap = 0   // a secret may arrive beside a public polynomial
) (
    input logic clk_i,
    input logic zeroize_i,
    input logic idle_o,

    input logic                secret_valid_i,
    input logic                secret_ready_o,
    input secret_t [Lanes-1:0] secret_i,
    input logic    [      1:0] secret_index_i,

    input logic               public_valid_i,
    input logic               public_ready_o,
    input coeff_t [Lanes-1:0] public_i,
    input tag_t               public_tag_i,

    input logic               result_valid_o,
    input logic               result_ready_i,
    input coeff_t [Lanes-1:0] result_o
);

  logic [5:0] wiping_q = '0;  // the cycles of this wipe so far, up to 63
  logic wiped_q = 1'b0;
  logic enable;

  assign enable = wiped_q && !zeroize_i;

  always_ff @(posedge clk_i) begin
    wiping_q <= zeroize_i ? wiping_q + 6'(!(&wiping_q)) : '0;
    if (zeroize_i && &wiping_q) begin
      wiped_q <= 1'b1;
      assert ({secret_valid_i, secret_i, public_valid_i, public_i} == 0)
      else $error("an input is not zero after 63 cycles of a wipe");
    end
  end

  saber_stream_rules #(4 * Lanes + 2) u_secret (
      clk_i, enable, secret_valid_i, secret_ready_o, {secret_index_i, secret_i});
  saber_stream_rules #(13 * Lanes + 6) u_public (
      clk_i, enable, public_valid_i, public_ready_o, {public_tag_i, public_i});
  saber_stream_rules #(13 * Lanes) u_result (
      clk_i, enable, result_valid_o, result_ready_i, result_o);

  // Polynomials

  logic [$clog2(256/Lanes)-1:0] secret_beat_q, public_beat_q, result_beat_q;
  logic [1:0] index_q;
  tag_t tag_q;
  int asked_q, left_q;  // results
  logic takes_secret, takes_public, gives_result, in_secret, in_public, ends_sum;

  assign takes_secret = secret_valid_i && secret_ready_o;
  assign takes_public = public_valid_i && public_ready_o;
  assign gives_result = result_valid_o && result_ready_i;
  assign in_secret = secret_valid_i || secret_beat_q != 0;
  assign in_public = public_valid_i || public_beat_q != 0;
  assign ends_sum = takes_public && &public_beat_q && public_tag_i.last;

  always_ff @(posedge clk_i) begin
    if (takes_secret) {index_q, secret_beat_q} <= {secret_index_i, secret_beat_q + 1'b1};
    if (takes_public) {tag_q, public_beat_q} <= {public_tag_i, public_beat_q + 1'b1};
    if (gives_result) result_beat_q <= result_beat_q + 1'b1;
    if (ends_sum) asked_q <= asked_q + 1;
    if (gives_result && &result_beat_q) left_q <= left_q + 1;
    if (!enable) begin
      {secret_beat_q, public_beat_q, result_beat_q, index_q, tag_q, asked_q, left_q} <= '0;
    end else begin
      assert (!secret_valid_i || secret_beat_q == 0 || secret_index_i == index_q)
      else $error("the index changed within a secret");
      assert (!public_valid_i || public_beat_q == 0 || public_tag_i == tag_q)
      else $error("the tag changed within a public polynomial");
      assert (Overlap || !(in_secret && in_public)) else $error("the input streams interleave");
      assert (!result_valid_o || left_q != asked_q)
      else $error("a result that no product asked for");
      assert (!idle_o || left_q == asked_q) else $error("idle before a result has left");
    end
  end

  // The life of a secret. This is a program's duty, and some multipliers forgive it: so a warning.

  logic [3:0][3:0] terms_q;  // the secrets in each accumulator's open sum
  logic [3:0] terms, in_use;
  logic [3:0][31:0] needed_until_q;  // so many results have left

  assign terms = terms_q[public_tag_i.accumulator] | 4'b1 << public_tag_i.secret;

  always_comb begin
    in_use = terms_q[0] | terms_q[1] | terms_q[2] | terms_q[3];
    for (int i = 0; i < 4; i++) in_use[i] |= left_q < needed_until_q[i];
  end

  always_ff @(posedge clk_i) begin
    if (idle_o && !in_public) terms_q <= '0;
    if (takes_public) terms_q[public_tag_i.accumulator] <= ends_sum ? '0 : terms;
    for (int i = 0; i < 4; i++) if (ends_sum && terms[i]) needed_until_q[i] <= asked_q + 1;
    if (!enable) {terms_q, needed_until_q} <= '0;
    else if (takes_secret && secret_beat_q == 0) begin
      assert (!in_use[secret_index_i]) else $warning("a secret is replaced while it is in use");
    end
  end

endmodule
