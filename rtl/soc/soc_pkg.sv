// The SoC's bus: Wishbone B4 with 32-bit words and incrementing bursts.
package soc_pkg;

  localparam int RamAddrBits = 17;

  typedef struct packed {
    logic        valid;  // CYC and STB
    logic        write;
    logic        burst;  // the next word's request follows this one at once
    logic [31:2] addr;
    logic [3:0]  bytes;
    logic [31:0] data;
  } bus_request_t;

  typedef struct packed {
    logic        ack;
    logic [31:0] data;
  } bus_reply_t;

endpackage
