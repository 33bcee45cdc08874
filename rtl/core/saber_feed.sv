// The feed engine: turns words from the XOF or the memory into the multiplier's two input streams.
// It fetches the next polynomial while it unpacks the present one, so they follow without a gap.
module saber_feed
  import saber_opcodes_pkg::*, saber_pkg::*;
#(
    parameter int Lanes = 4,
    parameter int QueueBits = 4
) (
    input logic   clk_i,
    input logic   zeroize_i,
    input addr_t  zeroize_addr_i,
    input level_e level_i,

    input  logic   start_i,
    // verilator lint_off UNUSEDSIGNAL
    input  instr_t instr_i,  // not every bit has a meaning here
    // verilator lint_on UNUSEDSIGNAL
    output logic   ready_o,
    output logic   idle_o,

    input  logic finished_i,  // the program ends
    output logic bad_key_o,  // it has loaded a secret that is out of range

    output request_t read_o,
    input  reply_t   reply_i,
    input  word_t    word_i,

    output logic  xof_wanted_o,
    input  logic  xof_valid_i,
    output logic  xof_ready_o,
    input  word_t xof_word_i,

    output logic                secret_valid_o,
    input  logic                secret_ready_i,
    output logic                keep_valid_o,  // the same secret, for the pack engine
    input  logic                keep_ready_i,
    output secret_t [Lanes-1:0] secret_o,

    output logic               public_valid_o,
    input  logic               public_ready_i,
    output coeff_t [Lanes-1:0] public_o,
    output tag_t               tag_o
);

  typedef struct packed {
    logic valid;
    logic is_public;
    logic from_memory;
    logic keep;
    tag_t tag;
  } job_t;

  // A job passes through these in turn.
  job_t issued, waiting_q, cutting_q, cut_q;
  logic [3:0] issued_width, waiting_width_q, width_q;

  always_comb begin
    issued.valid = 1'b1;
    issued.is_public = instr_i.op == OpMultiply || instr_i.op == OpMultiplyXof;
    issued.from_memory = instr_i.op == OpMultiply || instr_i.op == OpLoadSecret;
    issued.keep = instr_i.op == OpSampleKeep;
    issued.tag = instr_i.tag;
    case (instr_i.op)
      OpMultiply: issued_width = 4'd10;
      OpMultiplyXof, OpLoadSecret: issued_width = 4'd13;
      default: issued_width = mu(level_i);
    endcase
  end

  // Fetching

  request_t request;
  logic fetching, from_xof, squeezed, reader_idle, word_valid, word_ready;
  word_t word;

  assign from_xof = !waiting_q.from_memory;
  assign ready_o = !fetching && !waiting_q.valid;
  assign read_o = '{valid: request.valid && !from_xof, addr: request.addr};
  assign xof_wanted_o = fetching && from_xof;

  // Words of the XOF arrive at once, so they must let those from the memory arrive first.
  logic [2:0] in_flight_q;
  always_ff @(posedge clk_i) in_flight_q <= zeroize_i ? '0 : {in_flight_q[1:0], reply_i.grant};
  assign xof_ready_o = request.valid && from_xof && in_flight_q == 0;
  assign squeezed = xof_valid_i && xof_ready_o;

  saber_reader #(
      .QueueBits(QueueBits)
  ) u_reader (
      .clk_i,
      .zeroize_i,
      .zeroize_addr_i,
      .start_i,
      .addr_i    (instr_i.addr),
      .words_i   ({2'b0, issued_width, 2'b0}),
      .fetching_o(fetching),
      .idle_o    (reader_idle),
      .read_o    (request),
      .reply_i   (reply_i | {2{squeezed}}),
      .word_i    (reply_i.arrive ? word_i : xof_word_i),
      .valid_o   (word_valid),
      .ready_i   (word_ready),
      .word_o    (word)
  );

  // Unpacking

  logic [$clog2(256/Lanes)-1:0] beat_q;
  logic [13*Lanes-1:0] bits, bits_q;
  logic advance, bits_valid, cut;

  assign advance = (!secret_valid_o || secret_ready_i) && (!keep_valid_o || keep_ready_i) &&
      (!public_valid_o || public_ready_i);
  assign cut = cutting_q.valid && bits_valid && advance;

  saber_unpacker #(
      .Lanes(Lanes)
  ) u_unpacker (
      .clk_i,
      .zeroize_i,
      .width_i     (width_q),
      .word_valid_i(word_valid),
      .word_ready_o(word_ready),
      .word_i      (word),
      .valid_o     (bits_valid),
      .ready_i     (cutting_q.valid && advance),
      .bits_o      (bits)
  );

  always_ff @(posedge clk_i) begin
    if (!cutting_q.valid || (cut && &beat_q)) begin
      {cutting_q, width_q} <= {waiting_q, waiting_width_q};
      waiting_q.valid <= 1'b0;
    end
    if (start_i) {waiting_q, waiting_width_q} <= {issued, issued_width};
    if (cut) beat_q <= beat_q + 1'b1;
    if (advance) begin
      {cut_q, bits_q} <= {cutting_q, bits};
      cut_q.valid <= cut;
    end
    if (zeroize_i) {waiting_q, waiting_width_q, cutting_q, beat_q, cut_q, bits_q} <= '0;
  end

  // Decoding

  secret_t [Lanes-1:0] secret;
  logic [Lanes-1:0] out_of_range, out_of_range_q;
  logic is_secret;
  level_e level_q;  // a copy that can be placed beside the sampler

  assign is_secret = cut_q.valid && !cut_q.is_public;
  assign idle_o = reader_idle && !(waiting_q.valid || cutting_q.valid || cut_q.valid) &&
      !(secret_valid_o || keep_valid_o || public_valid_o);

  saber_sampler #(
      .Lanes(Lanes)
  ) u_sampler (
      .level_i       (level_q),
      .from_key_i    (cut_q.from_memory),
      .bits_i        (bits_q),
      .secret_o      (secret),
      .out_of_range_o(out_of_range)
  );

  always_ff @(posedge clk_i) begin
    level_q <= level_i;
    if (secret_ready_i) secret_valid_o <= 1'b0;
    if (keep_ready_i) keep_valid_o <= 1'b0;
    if (advance) begin
      secret_valid_o <= is_secret;
      keep_valid_o <= is_secret && cut_q.keep;
      public_valid_o <= cut_q.valid && cut_q.is_public;
      {secret_o, tag_o} <= {secret, cut_q.tag};
      for (int i = 0; i < Lanes; i++) begin
        public_o[i] <= cut_q.from_memory ? 13'(bits_q[10*i+:10]) : bits_q[13*i+:13];
      end
    end
    out_of_range_q <= is_secret && cut_q.from_memory ? out_of_range : '0;
    bad_key_o <= !zeroize_i && !finished_i && (bad_key_o || |out_of_range_q);
    if (zeroize_i) {secret_valid_o, keep_valid_o, public_valid_o} <= '0;
  end

endmodule
