// The stream rule on the five channels of AXI4-Lite, for both of its sides.
module saber_axi_rules #(
    parameter int AddrBits = 32
) (
    input logic clk_i, rst_ni,
    input logic awvalid, awready, input logic [AddrBits-1:0] awaddr,
    input logic wvalid, wready, input logic [31:0] wdata, input logic [3:0] wstrb,
    input logic bvalid, bready, input logic [1:0] bresp,
    input logic arvalid, arready, input logic [AddrBits-1:0] araddr,
    input logic rvalid, rready, input logic [31:0] rdata, input logic [1:0] rresp
);

  saber_stream_rules #(AddrBits) u_aw (clk_i, rst_ni, awvalid, awready, awaddr);
  saber_stream_rules #(36) u_w (clk_i, rst_ni, wvalid, wready, {wstrb, wdata});
  saber_stream_rules #(2) u_b (clk_i, rst_ni, bvalid, bready, bresp);
  saber_stream_rules #(AddrBits) u_ar (clk_i, rst_ni, arvalid, arready, araddr);
  saber_stream_rules #(34) u_r (clk_i, rst_ni, rvalid, rready, {rresp, rdata});

endmodule
