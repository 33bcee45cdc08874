// The coprocessor behind four pins, to route it on a part that has too few for its bus. A shift
// register drives every input and a parity depends on every output, so synthesis can drop nothing.
module saber_harness (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic bit_i,
    output logic parity_o
);

  logic [68:0] inputs_q;
  logic [41:0] outputs_q;

  logic irq_o, s_axi_awvalid, s_axi_awready, s_axi_wvalid, s_axi_wready, s_axi_bvalid, s_axi_bready;
  logic s_axi_arvalid, s_axi_arready, s_axi_rvalid, s_axi_rready;
  logic [1:0] s_axi_bresp, s_axi_rresp;
  logic [3:0] s_axi_wstrb;
  logic [13:0] s_axi_awaddr, s_axi_araddr;
  logic [31:0] s_axi_wdata, s_axi_rdata;

  assign {s_axi_awvalid, s_axi_awaddr, s_axi_wvalid, s_axi_wdata, s_axi_wstrb, s_axi_bready,
          s_axi_arvalid, s_axi_araddr, s_axi_rready} = inputs_q;

  always_ff @(posedge clk_i) begin
    inputs_q <= {inputs_q[67:0], bit_i};
    outputs_q <= {irq_o, s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_bresp, s_axi_arready,
                  s_axi_rvalid, s_axi_rdata, s_axi_rresp};
    parity_o <= ^outputs_q;
  end

  saber_coprocessor u_coprocessor (.*);

endmodule
