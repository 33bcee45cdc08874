// The pack engine: rounds and packs the multiplier's results, then stores or verifies them. It
// also copies, conditionally moves and clears words.
module saber_pack
  import saber_opcodes_pkg::*, saber_pkg::*;
#(
    parameter int Lanes = 4,
    parameter int QueueBits = 4
) (
    input logic   clk_i,
    input logic   zeroize_i,
    input addr_t  zeroize_addr_i,
    input logic   launch_i,  // a program starts
    input level_e level_i,

    input  logic   start_i,
    input  instr_t instr_i,
    output logic   idle_o,

    input  logic               result_valid_i,
    output logic               result_ready_o,
    input  coeff_t [Lanes-1:0] result_i,

    input  logic                secret_valid_i,
    output logic                secret_ready_o,
    input  secret_t [Lanes-1:0] secret_i,

    output request_t read_o,
    input  reply_t   reply_i,
    input  word_t    word_i,

    output request_t write_o,
    output word_t    word_o,
    output logic     writing_o,  // write_o.addr is the next word that it will change
    output logic     void_o,  // the write changes nothing
    output logic     verify_o,
    input  logic     verify_arrive_i
);

  localparam int BeatBits = $clog2(256 / Lanes);

  typedef struct packed {
    logic       moves;  // a step is a word, and no beat of coefficients
    logic       reads;  // there is an operand in the memory
    logic       verifies;
    logic [3:0] operand_width;
    logic [3:0] width;
  } mode_t;

  mode_t mode_q, mode_d;
  op_e op_q;

  always_comb begin
    mode_d.moves = instr_i.op == OpCopy || instr_i.op == OpCmov || instr_i.op == OpClear;
    mode_d.reads = instr_i.op == OpCopy || instr_i.op == OpCmov || instr_i.op == OpEncrypt ||
        instr_i.op == OpVerifyEncrypt || instr_i.op == OpDecrypt;
    mode_d.verifies = instr_i.op == OpVerifyRound || instr_i.op == OpVerifyEncrypt;
    mode_d.operand_width = instr_i.op == OpDecrypt ? epsilon_t(level_i) : 4'd1;
    case (instr_i.op)
      OpEncrypt, OpVerifyEncrypt: mode_d.width = epsilon_t(level_i);
      OpDecrypt: mode_d.width = 4'd1;
      OpStoreSecret: mode_d.width = 4'd13;
      default: mode_d.width = 4'd10;
    endcase
  end

  // The operand

  logic active_q, beat, move, source_valid, word_valid, word_ready, operand_valid;
  logic [6*Lanes-1:0] operand;
  word_t word;
  // verilator lint_off UNUSEDSIGNAL
  logic fetching, reader_idle;  // the count of steps tells both
  // verilator lint_on UNUSEDSIGNAL

  saber_reader #(
      .QueueBits(QueueBits)
  ) u_reader (
      .clk_i,
      .zeroize_i,
      .zeroize_addr_i,
      .start_i   (start_i && mode_d.reads),
      .addr_i    (instr_i.arg),
      .words_i   ({2'b0, mode_d.moves ? instr_i.tag : {mode_d.operand_width, 2'b0}}),
      .fetching_o(fetching),
      .idle_o    (reader_idle),
      .read_o,
      .reply_i,
      .word_i,
      .valid_o   (word_valid),
      .ready_i   (word_ready || mode_q.moves),
      .word_o    (word)
  );

  saber_unpacker #(
      .Lanes   (Lanes),
      .MaxWidth(6)
  ) u_unpacker (
      .clk_i,
      .zeroize_i,
      .width_i     (mode_q.operand_width),
      .word_valid_i(word_valid),
      .word_ready_o(word_ready),
      .word_i      (word),
      .valid_o     (operand_valid),
      .ready_i     (source_valid && mode_q.reads),
      .bits_o      (operand)
  );

  // Steps

  logic [5:0] count_q;  // of polynomials, or of words to move
  logic [BeatBits-1:0] beat_q;
  logic wants_result_q, can_beat;

  assign can_beat = !mode_q.reads || operand_valid;
  assign source_valid = wants_result_q && result_valid_i;
  assign result_ready_o = wants_result_q && can_beat;
  assign beat = (source_valid && can_beat) || (secret_valid_i && secret_ready_o);
  assign move = active_q && mode_q.moves && (word_valid || !mode_q.reads);

  always_ff @(posedge clk_i) begin
    if (beat) beat_q <= beat_q + 1'b1;
    if (move || (beat && &beat_q)) begin
      count_q <= count_q - 1'b1;
      if (count_q == 1) {active_q, secret_ready_o, wants_result_q} <= '0;
    end
    if (start_i) begin
      {active_q, count_q, mode_q, op_q} <= {1'b1, instr_i.tag, mode_d, instr_i.op};
      secret_ready_o <= instr_i.op == OpStoreSecret;
      wants_result_q <= instr_i.op != OpStoreSecret && !mode_d.moves;
    end
    if (zeroize_i) {active_q, secret_ready_o, wants_result_q, count_q, beat_q, mode_q} <= '0;
    if (zeroize_i) op_q <= OpClear;
  end

  // Words

  logic [1:0] beats_q;  // in the rounder
  logic [1:0] verifying_q;
  logic [13*Lanes-1:0] bits;
  logic packed_valid, emit_q, draining_q, mismatch;
  word_t packed_word;
  addr_t addr_q;

  saber_rounder #(
      .Lanes(Lanes)
  ) u_rounder (
      .clk_i,
      .level_i,
      .op_i     (op_q),
      .result_i,
      .secret_i,
      .operand_i(operand),
      .bits_o   (bits)
  );

  saber_packer #(
      .Lanes(Lanes)
  ) u_packer (
      .clk_i,
      .zeroize_i,
      .width_i(mode_q.width),
      .valid_i(beats_q[1]),
      .bits_i (bits),
      .valid_o(packed_valid),
      .word_o (packed_word)
  );

  saber_verify u_verify (
      .clk_i,
      .clear_i   (zeroize_i || launch_i),
      .word_i    (word_o),
      .arrive_i  (verify_arrive_i),
      .stored_i  (word_i),
      .mismatch_o(mismatch)
  );

  // A conditional move that does not happen takes the port all the same, so that no timing tells.
  assign write_o = '{valid: emit_q && !mode_q.verifies, addr: addr_q};
  assign writing_o = !idle_o && !mode_q.verifies;
  assign void_o = op_q == OpCmov && !mismatch;
  assign verify_o = emit_q && mode_q.verifies;
  assign idle_o = !active_q && !draining_q;

  always_ff @(posedge clk_i) begin
    beats_q <= {beats_q[0], beat};
    emit_q <= packed_valid || move;
    verifying_q <= {verifying_q[0], verify_o};
    draining_q <= active_q || beats_q[0] || packed_valid || verify_o || verifying_q != 0;
    word_o <= op_q == OpClear ? '0 : mode_q.moves ? word : packed_word;
    if (emit_q) addr_q <= addr_q + 1'b1;
    if (start_i) addr_q <= instr_i.addr;
    if (zeroize_i) {beats_q, emit_q, verifying_q, draining_q, addr_q} <= '0;
  end

endmodule
