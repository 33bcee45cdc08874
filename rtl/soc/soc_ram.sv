// A write takes one cycle; a read takes two, then one for each further word of a burst.
// The DMA master gets the read port or the write port whenever the processor leaves it free.
module soc_ram
  import soc_pkg::*;
#(
    parameter int AddrBits = RamAddrBits,
    parameter     Image    = ""           // a file for $readmemh
) (
    input  logic         clk_i,
    input  logic         select_i,
    // verilator lint_off UNUSEDSIGNAL
    input  bus_request_t request_i,  // select_i stands for valid and the high address bits
    input  bus_request_t dma_request_i,
    // verilator lint_on UNUSEDSIGNAL
    output bus_reply_t   reply_o,
    output logic         dma_grant_o  // the word of a read is in reply_o in the next cycle
);

  logic [31:0] words[2**(AddrBits-2)];
  logic [31:0] word_q;
  logic [AddrBits-1:2] addr, dma_addr, read_addr, write_addr;
  logic [3:0] bytes;
  logic [31:0] data;
  logic reads, writes, dma_writes, read_q;

  initial if (Image != "") $readmemh(Image, words);

  assign addr = request_i.addr[AddrBits-1:2];
  assign dma_addr = dma_request_i.addr[AddrBits-1:2];
  assign reads = select_i && !request_i.write;
  assign writes = select_i && request_i.write;
  assign dma_writes = dma_request_i.valid && dma_request_i.write;
  assign dma_grant_o = dma_request_i.write ? !writes : !reads;
  assign reply_o = '{ack: writes || read_q, data: word_q};

  assign read_addr = dma_request_i.valid && !reads ? dma_addr : read_q ? addr + 1'b1 : addr;
  assign {write_addr, bytes, data} = dma_writes && !writes ?
      {dma_addr, dma_request_i.bytes, dma_request_i.data} : {addr, request_i.bytes, request_i.data};

  always_ff @(posedge clk_i) begin
    read_q <= reads && (request_i.burst || !read_q);
    word_q <= words[read_addr];
    for (int i = 0; i < 4; i++) begin
      if ((writes || dma_writes) && bytes[i]) words[write_addr][8*i+:8] <= data[8*i+:8];
    end
  end

endmodule
