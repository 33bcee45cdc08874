// One feed engine, or two: then the first takes the secrets and the second the public polynomials,
// so that a secret arrives during a product. Each of the two queues a whole polynomial, which frees
// the sponge early. To a program they behave as one.
module saber_feeds
  import saber_opcodes_pkg::*, saber_pkg::*;
#(
    parameter int Lanes = 4,
    parameter int Feeds = 1,
    parameter int QueueBits = 4  // of a single feed
) (
    input logic   clk_i,
    input logic   zeroize_i,
    input addr_t  zeroize_addr_i,
    input level_e level_i,

    input  logic   start_i,
    input  instr_t instr_i,
    output logic   ready_o,
    output logic   idle_o,

    input  logic finished_i,
    output logic bad_key_o,

    output request_t read_o,
    input  reply_t   reply_i,
    input  word_t    word_i,

    output logic  xof_wanted_o,
    input  logic  xof_valid_i,
    output logic  xof_ready_o,
    input  word_t xof_word_i,

    output logic                secret_valid_o,
    input  logic                secret_ready_i,
    output logic                keep_valid_o,
    input  logic                keep_ready_i,
    output secret_t [Lanes-1:0] secret_o,
    output logic    [      1:0] secret_index_o,

    output logic               public_valid_o,
    input  logic               public_ready_i,
    output coeff_t [Lanes-1:0] public_o,
    output tag_t               tag_o
);

  generate
    if (Feeds == 1) begin : g_one
      saber_feed #(.Lanes(Lanes), .QueueBits(QueueBits)) u_feed (.*);

      assign secret_index_o = tag_o.secret;
    end else begin : g_two
      logic [1:0] ready, idle, xof_wanted, xof_ready;
      request_t [1:0] read;
      logic [2:0] for_secrets_q;  // the reads in flight
      logic [3:0] pending_q;  // the secrets that are on their way
      logic is_public, from_xof, public_valid, blocked;
      // verilator lint_off UNUSEDSIGNAL
      tag_t issued, secret_tag;  // only their secrets' indices matter
      // verilator lint_on UNUSEDSIGNAL

      assign issued = instr_i.tag;
      assign is_public = instr_i.op == OpMultiply || instr_i.op == OpMultiplyXof;
      assign from_xof = instr_i.op != OpMultiply && instr_i.op != OpLoadSecret;
      // The XOF's words, and two secrets for one index, go out in the order of the program.
      assign ready_o = (is_public ? ready[1] : ready[0] && !pending_q[issued.secret]) &&
          !(from_xof && xof_wanted_o);
      assign {idle_o, xof_wanted_o, xof_ready_o} = {&idle, |xof_wanted, |xof_ready};
      assign read_o = read[0].valid ? read[0] : read[1];
      assign secret_index_o = secret_tag.secret;

      // A product waits for its secret.
      logic [$clog2(256/Lanes)-1:0] beat_q;

      assign blocked = pending_q[tag_o.secret];
      assign public_valid_o = public_valid && !blocked;

      always_ff @(posedge clk_i) begin
        for_secrets_q <= {for_secrets_q[1:0], read[0].valid};
        if (secret_valid_o && secret_ready_i) begin
          beat_q <= beat_q + 1'b1;
          if (&beat_q) pending_q[secret_index_o] <= 1'b0;
        end
        if (start_i && !is_public) pending_q[issued.secret] <= 1'b1;
        if (zeroize_i) {pending_q, beat_q} <= '0;
      end

      // verilator lint_off PINCONNECTEMPTY
      saber_feed #(
          .Lanes    (Lanes),
          .QueueBits(6)
      ) u_secrets (
          .*,
          .start_i       (start_i && !is_public),
          .ready_o       (ready[0]),
          .idle_o        (idle[0]),
          .read_o        (read[0]),
          .reply_i       (reply_i & {read[0].valid, for_secrets_q[2]}),
          .xof_wanted_o  (xof_wanted[0]),
          .xof_ready_o   (xof_ready[0]),
          .public_valid_o(),
          .public_ready_i(1'b1),
          .public_o      (),
          .tag_o         (secret_tag)
      );

      saber_feed #(
          .Lanes    (Lanes),
          .QueueBits(6)
      ) u_publics (
          .*,
          .start_i       (start_i && is_public),
          .ready_o       (ready[1]),
          .idle_o        (idle[1]),
          .bad_key_o     (),
          .read_o        (read[1]),
          .reply_i       (reply_i & ~{read[0].valid, for_secrets_q[2]}),
          .xof_wanted_o  (xof_wanted[1]),
          .xof_ready_o   (xof_ready[1]),
          .secret_valid_o(),
          .secret_ready_i(1'b1),
          .keep_valid_o  (),
          .keep_ready_i  (1'b1),
          .secret_o      (),
          .public_valid_o(public_valid),
          .public_ready_i(public_ready_i && !blocked)
      );
      // verilator lint_on PINCONNECTEMPTY
    end
  endgenerate

endmodule
