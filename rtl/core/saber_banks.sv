// The RAM of the data memory, as one bank or two. Two take no more block RAM than one.
module saber_banks
  import saber_pkg::*;
#(
    parameter int Banks = 1
) (
    input  logic        clk_i,
    input  logic        zeroize_i,     // the next cycle's write goes to every bank
    input  logic  [7:0] write_i,
    input  addr_t       write_addr_i,
    input  word_t       write_word_i,
    input  addr_t       read_addr_i,
    output word_t       read_word_o
);

  localparam int AddrBits = $bits(addr_t) - $clog2(Banks);

  word_t [Banks-1:0] words;
  logic every_q, upper_q;

  always_ff @(posedge clk_i) {every_q, upper_q} <= {zeroize_i, read_addr_i >> AddrBits != 0};

  assign read_word_o = upper_q ? words[Banks-1] : words[0];

  generate
    genvar bank;
    for (bank = 0; bank < Banks; bank++) begin : g_bank
      saber_ram #(
          .AddrBits(AddrBits),
          .Strobes (8)
      ) u_ram (
          .clk_i,
          .write_i     (every_q || write_addr_i >> AddrBits == bank ? write_i : '0),
          .write_addr_i(write_addr_i[AddrBits-1:0]),
          .write_word_i,
          .read_addr_i (read_addr_i[AddrBits-1:0]),
          .read_word_o (words[bank])
      );
    end
  endgenerate

endmodule
