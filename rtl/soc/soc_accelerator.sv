// The coprocessor, behind a bridge from Wishbone to AXI4-Lite. The processor does not wait for the
// response to a write, but a read does.
module soc_accelerator
  import soc_pkg::*;
#(
    parameter saber_config_pkg::name_t Config = "smop8",
    parameter bit                      Dma    = 0
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         select_i,
    // verilator lint_off UNUSEDSIGNAL
    input  bus_request_t request_i,  // select_i stands for valid and the high address bits
    // verilator lint_on UNUSEDSIGNAL
    output bus_reply_t   reply_o,
    output logic         irq_o,

    output bus_request_t        dma_request_o,
    // verilator lint_off UNUSEDSIGNAL
    // Without Dma, nothing reads these, nor the master's outputs.
    input  logic                dma_grant_i,
    input  logic         [31:0] dma_word_i
);

  logic m_axi_awvalid, m_axi_awready, m_axi_wvalid, m_axi_wready, m_axi_bvalid, m_axi_bready;
  logic m_axi_arvalid, m_axi_arready, m_axi_rvalid, m_axi_rready;
  logic [31:0] m_axi_awaddr, m_axi_wdata, m_axi_araddr, m_axi_rdata;
  logic [3:0] m_axi_wstrb;
  logic [1:0] m_axi_bresp, m_axi_rresp;
  // verilator lint_on UNUSEDSIGNAL

  typedef struct packed {logic aw, w, ar;} channels_t;

  channels_t wanted, valid, ready, sent_q;
  logic [3:0] unanswered_q;  // writes
  logic posted, written, read;

  assign wanted = !select_i ? '0 : request_i.write ? 3'b110 : {2'b0, unanswered_q == 0};
  assign valid = wanted & ~sent_q;
  assign posted = wanted.w && (valid & ~ready) == 0;
  assign reply_o.ack = posted || read;

  always_ff @(posedge clk_i) begin
    sent_q <= !rst_ni || reply_o.ack ? '0 : sent_q | (valid & ready);
    unanswered_q <= rst_ni ? unanswered_q + 4'(posted) - 4'(written) : '0;
  end

  // verilator lint_off PINCONNECTEMPTY
  // This VexRiscv ignores bus errors. The driver finds a refused access in STATUS.
  saber_core #(
      .Config(Config),
      .Dma   (Dma)
  ) u_coprocessor (
      .*,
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

  generate
    if (Dma) begin : g_dma
      soc_dma_bridge u_bridge (
          .*,
          .request_o(dma_request_o),
          .grant_i  (dma_grant_i),
          .word_i   (dma_word_i)
      );
    end else begin : g_no_dma
      assign dma_request_o = '0;
      assign {m_axi_awready, m_axi_wready, m_axi_bvalid, m_axi_bresp} = '0;
      assign {m_axi_arready, m_axi_rvalid, m_axi_rresp, m_axi_rdata} = '0;
    end
  endgenerate

endmodule
