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
  logic running_q, fetched_valid_q, waited_q, advance, known;

  // What the instruction in instr_o is for: one of these, or none while there is no instruction.
  typedef struct packed {
    logic     ends;
    logic     waits;
    engines_t engine;
  } kind_t;

  kind_t kind_q, kind_d;

  // The RAM answers late, so this looks at few bits. An unknown instruction may thus start an
  // engine, but the wipe follows in the next cycle.
  always_comb begin
    kind_d = '0;
    case (fetched_q.op[5:4])
      OpShake128[5:4]: kind_d.engine.hash = 1'b1;
      OpSample[5:4]: kind_d.engine.feed = 1'b1;
      OpRound[5:4]: kind_d.engine.pack = 1'b1;
      default: {kind_d.waits, kind_d.ends} = fetched_q.op[0] == OpWait[0] ? 2'b10 : 2'b01;
    endcase
  end

  always_comb begin
    case (instr_o.op)
      OpEnd, OpWait, OpShake128, OpSha3_256, OpSha3_512, OpDigest,
      OpSample, OpSampleKeep, OpLoadSecret, OpMultiplyXof, OpMultiply,
      OpRound, OpEncrypt, OpDecrypt, OpStoreSecret, OpVerifyRound, OpVerifyEncrypt,
      OpCopy, OpCmov, OpClear: known = 1'b1;
      default: known = 1'b0;
    endcase
  end

  assign start_o = kind_q.engine & ready_i;
  assign advance = kind_q == 0 || start_o != 0 || waited_q;

  always_ff @(posedge clk_i) begin
    if (program_write_i) words[{2'b11, program_addr_i}] <= program_word_i;
    if (advance) fetched_q <= words[pc_q];
  end

  always_ff @(posedge clk_i) begin
    if (advance) begin
      if (running_q) pc_q <= pc_q + 1'b1;
      fetched_valid_q <= running_q;
      instr_o <= fetched_q;
      kind_q <= fetched_valid_q ? kind_d : '0;
    end
    if (launch_i) {running_q, pc_q} <= {1'b1, entry(routine_i, level_i)};
    waited_q <= kind_q.waits && !waited_q && (instr_o.tag[2:0] & ~idle_i) == 0;
    finished_o <= kind_q.ends && &idle_i;
    illegal_o <= !zeroize_i && kind_q != 0 && !known;
    if (zeroize_i || finished_o) {running_q, fetched_valid_q, kind_q, finished_o, pc_q} <= '0;
  end

endmodule
