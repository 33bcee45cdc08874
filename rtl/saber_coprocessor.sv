// The Saber coprocessor: the top module for a design with no use for the DMA master.
module saber_coprocessor
  import saber_config_pkg::*;
#(
    parameter name_t Config = "smop8"
) (
    input  logic clk_i,
    input  logic rst_ni,  // synchronous
    output logic irq_o,

    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [13:0] s_axi_awaddr,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    input  logic [13:0] s_axi_araddr,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp
);

  // verilator lint_off PINCONNECTEMPTY
  saber_core #(
      .Config(Config)
  ) u_core (
      .*,
      .m_axi_awvalid(),
      .m_axi_awready('0),
      .m_axi_awaddr (),
      .m_axi_wvalid (),
      .m_axi_wready ('0),
      .m_axi_wdata  (),
      .m_axi_wstrb  (),
      .m_axi_bvalid ('0),
      .m_axi_bready (),
      .m_axi_bresp  ('0),
      .m_axi_arvalid(),
      .m_axi_arready('0),
      .m_axi_araddr (),
      .m_axi_rvalid ('0),
      .m_axi_rready (),
      .m_axi_rdata  ('0),
      .m_axi_rresp  ('0)
  );
  // verilator lint_on PINCONNECTEMPTY

endmodule
