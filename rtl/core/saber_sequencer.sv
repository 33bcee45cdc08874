// Runs a program: hands each instruction, in order, to its engine as soon as that can take it.
// There are no branches, so the time depends on the program alone.
// Kept whole, since synthesis would let all paths around it grow as long as those from its RAM.
(* keep_hierarchy *)
module saber_sequencer
  import saber_opcodes_pkg::*, saber_pkg::*, saber_programs_pkg::*;
(
    input logic clk_i,
    input logic zeroize_i,

    input  logic         launch_i,
    input  logic   [1:0] routine_i,  // the loaded program, keygen, encaps or decaps
    input  level_e       level_i,
    output logic         finished_o,
    output logic         illegal_o,

    input logic        program_write_i,
    input logic [ 6:0] program_addr_i,
    input logic [31:0] program_word_i,

    output instr_t   instr_o,
    output engines_t start_o,
    input  engines_t ready_i,
    input  engines_t idle_i
);

  // Only the last quarter can be written. Word 0 ends a loaded program that runs past the end.
  (* ram_style = "block", no_rw_check *)
  logic [31:0] words[512] = BuiltIn;

  logic [8:0] pc_q;
  instr_t fetched_q;
  logic running_q, fetched_valid_q, valid_q, waited_q, advance, unknown;

  // What the instruction in instr_o is for: one of these, or none while there is no instruction.
  typedef struct packed {
    logic     ends;
    logic     waits;
    engines_t engine;
  } kind_t;

  kind_t kind;

  // This looks at few bits, so that a start is one LUT. An unknown instruction may thus start an
  // engine, but the wipe follows in the next cycle.
  always_comb begin
    kind = '0;
    case (instr_o.op[5:4])
      OpShake128[5:4]: kind.engine.hash = 1'b1;
      OpSample[5:4]: kind.engine.feed = 1'b1;
      OpRound[5:4]: kind.engine.pack = 1'b1;
      default: {kind.waits, kind.ends} = instr_o.op[0] == OpWait[0] ? 2'b10 : 2'b01;
    endcase
    if (!valid_q) kind = '0;
  end

  // With constants alone this would be a ROM, which Yosys moves in front of instr_o.
  always_comb begin
    case (instr_o.op)
      OpEnd, OpWait, OpShake128, OpSha3_256, OpSha3_512, OpDigest,
      OpSample, OpSampleKeep, OpLoadSecret, OpMultiplyXof, OpMultiply,
      OpRound, OpEncrypt, OpDecrypt, OpStoreSecret, OpVerifyRound, OpVerifyEncrypt,
      OpCopy, OpCmov, OpClear: unknown = 1'b0;
      default: unknown = valid_q;
    endcase
  end

  assign start_o = kind.engine & ready_i;
  assign advance = !valid_q || start_o != 0 || waited_q;

  always_ff @(posedge clk_i) begin
    if (program_write_i) words[{2'b11, program_addr_i}] <= program_word_i;
    if (advance) fetched_q <= words[pc_q];
  end

  always_ff @(posedge clk_i) begin
    if (advance) begin
      if (running_q) pc_q <= pc_q + 1'b1;
      fetched_valid_q <= running_q;
      // The RAM answers late, so no logic lies between it and this register.
      {valid_q, instr_o} <= {fetched_valid_q, fetched_q};
    end
    if (launch_i) {running_q, pc_q} <= {1'b1, entry(routine_i, level_i)};
    waited_q <= kind.waits && !waited_q && (instr_o.tag[2:0] & ~idle_i) == 0;
    finished_o <= kind.ends && &idle_i;
    illegal_o <= !zeroize_i && unknown;
    if (zeroize_i || finished_o) {running_q, fetched_valid_q, valid_q, finished_o, pc_q} <= '0;
  end

endmodule
