// The types that all blocks share.
package saber_pkg;
  import saber_opcodes_pkg::op_e;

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

  // A read or a write at an address of the register map. It stands until it is granted.
  typedef struct packed {
    logic        valid;
    logic        write;
    logic [13:2] addr;
    logic [3:0]  strobes;
    logic [31:0] data;
  } access_t;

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
