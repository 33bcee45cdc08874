// A write takes one cycle; a read takes two, then one for each further word of a burst.
module soc_ram
  import soc_pkg::*;
#(
    parameter int AddrBits = 17,
    parameter     Image    = ""   // a file for $readmemh
) (
    input  logic         clk_i,
    input  logic         select_i,
    // verilator lint_off UNUSEDSIGNAL
    input  bus_request_t request_i,  // select_i stands for valid and the high address bits
    // verilator lint_on UNUSEDSIGNAL
    output bus_reply_t   reply_o
);

  logic [31:0] words[2**(AddrBits-2)];
  logic [31:0] word_q;
  logic [AddrBits-1:2] addr, read_addr;
  logic writes, read_q;

  initial if (Image != "") $readmemh(Image, words);

  assign addr = request_i.addr[AddrBits-1:2];
  assign read_addr = read_q ? addr + 1'b1 : addr;
  assign writes = select_i && request_i.write;
  assign reply_o = '{ack: writes || read_q, data: word_q};

  always_ff @(posedge clk_i) begin
    read_q <= select_i && !request_i.write && (request_i.burst || !read_q);
    word_q <= words[read_addr];
    for (int i = 0; i < 4; i++) begin
      if (writes && request_i.bytes[i]) words[addr][8*i+:8] <= request_i.data[8*i+:8];
    end
  end

endmodule
