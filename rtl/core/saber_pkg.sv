// The types and the instruction set that all blocks share.
package saber_pkg;

  typedef logic [63:0] word_t;
  typedef logic [9:0] addr_t;  // of a word in the data memory
  typedef logic [12:0] coeff_t;  // mod q

  // From -5 to 5. Zero is never negative.
  typedef struct packed {
    logic       negative;
    logic [2:0] magnitude;
  } secret_t;

  // Says what to do with a public polynomial a: accumulator += a * secret.
  typedef struct packed {
    logic [1:0] secret;
    logic [1:0] accumulator;
    logic       first;  // the accumulator starts from zero
    logic       last;  // the sum is complete, and leaves as a result
  } tag_t;

  typedef enum logic [1:0] {
    LightSaber,
    Saber,
    FireSaber
  } level_e;

  function automatic logic [3:0] mu(level_e level);
    return level == LightSaber ? 4'd10 : level == Saber ? 4'd8 : 4'd6;
  endfunction

  function automatic logic [3:0] epsilon_t(level_e level);
    return level == LightSaber ? 4'd3 : level == Saber ? 4'd4 : 4'd6;
  endfunction

  // The upper two bits name the engine. The assembler takes its numbers from this list.
  typedef enum logic [5:0] {
    OpEnd           = 6'h00,
    OpWait          = 6'h01,
    OpShake128      = 6'h10,
    OpSha3_256      = 6'h11,
    OpSha3_512      = 6'h12,
    OpDigest        = 6'h13,
    OpSample        = 6'h20,
    OpSampleKeep    = 6'h21,
    OpLoadSecret    = 6'h22,
    OpMultiplyXof   = 6'h24,
    OpMultiply      = 6'h26,
    OpRound         = 6'h30,
    OpEncrypt       = 6'h31,
    OpDecrypt       = 6'h32,
    OpStoreSecret   = 6'h33,
    OpVerifyRound   = 6'h34,
    OpVerifyEncrypt = 6'h35,
    OpCopy          = 6'h38,
    OpCmov          = 6'h39,
    OpClear         = 6'h3a
  } op_e;

  typedef struct packed {
    op_e        op;
    logic [5:0] tag;  // a tag_t; a count for the pack engine; an engines_t for OpWait
    addr_t      addr;
    addr_t      arg;  // a length for the hash engine; a source for the pack engine
  } instr_t;

  typedef struct packed {
    logic pack;
    logic feed;
    logic hash;
  } engines_t;

  // A port of the data memory. A request stands until it is granted.
  typedef struct packed {
    logic  valid;
    addr_t addr;
  } request_t;

  typedef struct packed {
    logic grant;
    logic arrive;  // the word of the grant three cycles ago is on the read bus
  } reply_t;

endpackage
