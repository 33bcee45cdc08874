// The hash engine: absorbs from the memory, and squeezes to the memory or to the feed engine.
module saber_hash
  import saber_opcodes_pkg::*, saber_pkg::*;
#(
    parameter bit Buffered = 0,
    parameter bit Serial = 0,
    parameter int QueueBits = 4
) (
    input logic  clk_i,
    input logic  zeroize_i,
    input addr_t zeroize_addr_i,

    input  logic   start_i,
    // verilator lint_off UNUSEDSIGNAL
    input  instr_t instr_i,  // not every bit has a meaning here
    // verilator lint_on UNUSEDSIGNAL
    output logic   idle_o,

    output request_t read_o,
    input  reply_t   reply_i,
    input  word_t    word_i,

    output request_t write_o,
    input  logic     written_i,
    output word_t    word_o,  // also the word of the XOF stream

    output logic xof_valid_o,
    input  logic xof_ready_i
);

  // verilator lint_off UNUSEDSIGNAL
  tag_t tag;  // only first and last apply
  logic fetching;  // reader_idle says more
  // verilator lint_on UNUSEDSIGNAL
  op_e function_q;
  addr_t write_addr_q;
  logic [7:0] words_q;
  logic absorb, clear_q, pad_q, digest_q;
  logic reader_idle, message_valid, pad, in_ready, out_valid;
  word_t message;

  assign tag = instr_i.tag;
  assign absorb = start_i && instr_i.op != OpDigest;
  assign pad = pad_q && reader_idle;
  assign idle_o = reader_idle && !pad_q && !digest_q;
  assign write_o = '{valid: digest_q && out_valid, addr: write_addr_q};
  assign xof_valid_o = out_valid && !digest_q && !clear_q;

  always_ff @(posedge clk_i) begin
    clear_q <= zeroize_i || (absorb && tag.first);
    if (pad && in_ready) pad_q <= 1'b0;
    if (absorb) {function_q, pad_q} <= {instr_i.op, tag.last};
    if (start_i) begin
      {digest_q, write_addr_q, words_q} <= {!absorb, instr_i.addr, instr_i.arg[7:0]};
    end else if (written_i) begin
      {digest_q, write_addr_q, words_q} <= {words_q != 1, write_addr_q + 1'b1, words_q - 1'b1};
    end
    if (zeroize_i) {function_q, pad_q, digest_q, write_addr_q, words_q} <= {OpShake128, 20'b0};
  end

  saber_reader #(
      .QueueBits(QueueBits)
  ) u_reader (
      .clk_i,
      .zeroize_i,
      .zeroize_addr_i,
      .start_i   (absorb),
      .addr_i    (instr_i.addr),
      .words_i   (instr_i.arg[7:0]),
      .fetching_o(fetching),
      .idle_o    (reader_idle),
      .read_o,
      .reply_i,
      .word_i,
      .valid_o   (message_valid),
      .ready_i   (in_ready),
      .word_o    (message)
  );

  generate
    if (Serial) begin : g_sponge
      saber_serial_sponge u_sponge (
          .clk_i,
          .clear_i     (clear_q),
          .clear_addr_i(zeroize_addr_i[7:0]),
          .function_i  (function_q),
          .in_valid_i  (message_valid || pad),
          .in_ready_o  (in_ready),
          .in_pad_i    (pad),
          .in_word_i   (message),
          .out_valid_o (out_valid),
          .out_ready_i (digest_q ? written_i : xof_ready_i),
          .out_word_o  (word_o)
      );
    end else begin : g_sponge
      saber_sponge #(
          .Buffered(Buffered)
      ) u_sponge (
          .clk_i,
          .clear_i    (clear_q),
          .function_i (function_q),
          .in_valid_i (message_valid || pad),
          .in_ready_o (in_ready),
          .in_pad_i   (pad),
          .in_word_i  (message),
          .out_valid_o(out_valid),
          .out_ready_i(digest_q ? written_i : xof_ready_i),
          .out_word_o (word_o)
      );
    end
  endgenerate

endmodule
