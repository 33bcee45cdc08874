// The two top modules, with the ports and parameters of release 0.1.0.
module released_design (
    input logic clk_i, rst_ni, uart_rx_i,
    output logic irq_o, uart_tx_o, uart_rts_no,

    input logic s_axi_awvalid, s_axi_wvalid, s_axi_bready, s_axi_arvalid, s_axi_rready,
    output logic s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid,
    input logic [13:0] s_axi_awaddr, s_axi_araddr,
    input logic [31:0] s_axi_wdata,
    input logic [3:0] s_axi_wstrb,
    output logic [31:0] s_axi_rdata,
    output logic [1:0] s_axi_bresp, s_axi_rresp
);

  saber_coprocessor #(.Config("smop2")) u_coprocessor (.*);
  saber_soc #(.Config("smop2"), .ClocksPerBit(434), .Image("")) u_soc (.*);

endmodule
