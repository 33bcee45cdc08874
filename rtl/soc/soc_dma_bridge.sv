// From the DMA master's AXI4-Lite to the RAM's second port. Any other address gets DECERR.
module soc_dma_bridge
  import soc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // verilator lint_off UNUSEDSIGNAL
    // This master takes each write's response at once, and its addresses are aligned.
    input  logic        m_axi_bready,
    input  logic [31:0] m_axi_awaddr,
    input  logic [31:0] m_axi_araddr,
    // verilator lint_on UNUSEDSIGNAL
    input  logic        m_axi_awvalid,
    output logic        m_axi_awready,
    input  logic        m_axi_wvalid,
    output logic        m_axi_wready,
    input  logic [31:0] m_axi_wdata,
    input  logic [ 3:0] m_axi_wstrb,
    output logic        m_axi_bvalid,
    output logic [ 1:0] m_axi_bresp,
    input  logic        m_axi_arvalid,
    output logic        m_axi_arready,
    output logic        m_axi_rvalid,
    input  logic        m_axi_rready,
    output logic [31:0] m_axi_rdata,
    output logic [ 1:0] m_axi_rresp,

    output bus_request_t        request_o,
    input  logic                grant_i,
    input  logic         [31:0] word_i
);

  logic [31:2] addr;
  logic writes, room, outside, outside_q, read_q;

  assign writes = m_axi_awvalid && m_axi_wvalid;
  assign addr = writes ? m_axi_awaddr[31:2] : m_axi_araddr[31:2];
  assign outside = addr[31:RamAddrBits] != 0;
  assign {request_o.valid, request_o.write, request_o.burst} = {rst_ni && !outside, writes, 1'b0};
  assign {request_o.addr, request_o.bytes, request_o.data} = {addr, m_axi_wstrb, m_axi_wdata};

  assign {m_axi_awready, m_axi_wready} = {2{writes && grant_i}};
  assign m_axi_arready = !writes && grant_i && room;
  assign m_axi_bresp = {2{outside_q}};

  always_ff @(posedge clk_i) begin
    {m_axi_bvalid, read_q, outside_q} <= {m_axi_awready, m_axi_arvalid && m_axi_arready, outside};
    if (!rst_ni) {m_axi_bvalid, read_q} <= '0;
  end

  // verilator lint_off PINCONNECTEMPTY
  saber_queue #(
      .Width(34)
  ) u_reads (
      .clk_i,
      .rst_ni,
      .room_o   (room),
      .reserve_i(m_axi_arvalid && m_axi_arready),
      .idle_o   (),
      .push_i   (read_q),
      .data_i   ({{2{outside_q}}, read_q ? word_i : 32'b0}),
      .valid_o  (m_axi_rvalid),
      .ready_i  (m_axi_rready),
      .data_o   ({m_axi_rresp, m_axi_rdata})
  );
  // verilator lint_on PINCONNECTEMPTY

endmodule
