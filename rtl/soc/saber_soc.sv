// A RISC-V core, RAM, a UART and the coprocessor on one bus. See docs/soc.md.
module saber_soc
  import soc_pkg::*;
#(
    parameter saber_config_pkg::name_t Config       = "smop8",
    parameter int                      ClocksPerBit = 434,      // 115,200 baud at 50 MHz
    parameter                          Image        = "",       // the RAM's words, for $readmemh
    parameter bit                      Dma          = 0         // the coprocessor's DMA master
) (
    input  logic clk_i,
    input  logic rst_ni,  // synchronous, for three cycles or more
    input  logic uart_rx_i,
    output logic uart_tx_o,
    output logic uart_rts_no
);

  bus_request_t request, dma_request;
  bus_reply_t reply, ram_reply, uart_reply, accelerator_reply;
  logic at_ram, at_uart, at_accelerator, irq, dma_grant;

  // Two bits decide, so every address has an answer.
  assign at_ram = !request.addr[31];  // 0x00000000
  assign at_uart = request.addr[31:30] == 2'b10;  // 0x80000000
  assign at_accelerator = request.addr[31:30] == 2'b11;  // 0xC0000000
  assign reply = at_ram ? ram_reply : at_uart ? uart_reply : accelerator_reply;

  soc_cpu u_cpu (
      .clk_i,
      .rst_ni,
      .irq_i    (irq),
      .request_o(request),
      .reply_i  (reply)
  );

  soc_ram #(
      .Image(Image)
  ) u_ram (
      .clk_i,
      .select_i     (rst_ni && request.valid && at_ram),
      .request_i    (request),
      .reply_o      (ram_reply),
      .dma_request_i(dma_request),
      .dma_grant_o  (dma_grant)
  );

  soc_uart #(
      .ClocksPerBit(ClocksPerBit)
  ) u_uart (
      .clk_i,
      .rst_ni,
      .select_i (request.valid && at_uart),
      .request_i(request),
      .reply_o  (uart_reply),
      .rx_i     (uart_rx_i),
      .tx_o     (uart_tx_o),
      .rts_no   (uart_rts_no)
  );

  soc_accelerator #(
      .Config(Config),
      .Dma   (Dma)
  ) u_accelerator (
      .clk_i,
      .rst_ni,
      .select_i     (request.valid && at_accelerator),
      .request_i    (request),
      .reply_o      (accelerator_reply),
      .irq_o        (irq),
      .dma_request_o(dma_request),
      .dma_grant_i  (dma_grant),
      .dma_word_i   (ram_reply.data)
  );

endmodule
