// The coprocessor, behind a bridge from Wishbone to AXI4-Lite.
module soc_accelerator
  import soc_pkg::*;
#(
    parameter saber_config_pkg::name_t Config = "smop8"
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         select_i,
    // verilator lint_off UNUSEDSIGNAL
    input  bus_request_t request_i,  // select_i stands for valid and the high address bits
    // verilator lint_on UNUSEDSIGNAL
    output bus_reply_t   reply_o,
    output logic         irq_o
);

  typedef struct packed {logic aw, w, ar;} channels_t;

  channels_t wanted, valid, ready, sent_q;
  logic written, read;

  assign wanted = select_i ? {request_i.write, request_i.write, !request_i.write} : '0;
  assign valid = wanted & ~sent_q;
  assign reply_o.ack = written || read;

  always_ff @(posedge clk_i) sent_q <= !rst_ni || reply_o.ack ? '0 : sent_q | (valid & ready);

  // verilator lint_off PINCONNECTEMPTY
  // This VexRiscv ignores bus errors. The driver finds a refused access in STATUS.
  saber_coprocessor #(
      .Config(Config)
  ) u_coprocessor (
      .clk_i,
      .rst_ni,
      .irq_o,
      .s_axi_awvalid(valid.aw),
      .s_axi_awready(ready.aw),
      .s_axi_awaddr ({request_i.addr[13:2], 2'b0}),
      .s_axi_wvalid (valid.w),
      .s_axi_wready (ready.w),
      .s_axi_wdata  (request_i.data),
      .s_axi_wstrb  (request_i.bytes),
      .s_axi_bvalid (written),
      .s_axi_bready (1'b1),
      .s_axi_bresp  (),
      .s_axi_arvalid(valid.ar),
      .s_axi_arready(ready.ar),
      .s_axi_araddr ({request_i.addr[13:2], 2'b0}),
      .s_axi_rvalid (read),
      .s_axi_rready (1'b1),
      .s_axi_rdata  (reply_o.data),
      .s_axi_rresp  ()
  );
  // verilator lint_on PINCONNECTEMPTY

endmodule
