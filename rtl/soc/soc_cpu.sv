// VexRiscv as one bus master. Its caches pass by all addresses from 0x80000000 up.
module soc_cpu
  import soc_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         irq_i,
    output bus_request_t request_o,
    input  bus_reply_t   reply_i
);

  localparam logic [2:0] Incrementing = 3'b010;

  bus_request_t fetch, access;
  logic [2:0] fetch_kind, access_kind;
  logic fetching, fetching_q, held_q;

  assign fetch.burst = fetch_kind == Incrementing;
  assign access.burst = access_kind == Incrementing;

  // Data goes first, but nothing breaks into a transfer or a burst.
  assign fetching = held_q ? fetching_q : !access.valid;
  assign request_o = fetching ? fetch : access;

  always_ff @(posedge clk_i) begin
    fetching_q <= fetching;
    held_q <= rst_ni && request_o.valid && (request_o.burst || !reply_i.ack);
  end

  // verilator lint_off PINCONNECTEMPTY
  // CYC always equals STB, and BTE is constant.
  VexRiscv u_core (
      .clk                   (clk_i),
      .reset                 (!rst_ni),
      .externalResetVector   (32'b0),
      .timerInterrupt        (1'b0),
      .softwareInterrupt     (1'b0),
      .externalInterruptArray(32'(irq_i)),

      .iBusWishbone_CYC     (),
      .iBusWishbone_STB     (fetch.valid),
      .iBusWishbone_WE      (fetch.write),
      .iBusWishbone_CTI     (fetch_kind),
      .iBusWishbone_BTE     (),
      .iBusWishbone_ADR     (fetch.addr),
      .iBusWishbone_SEL     (fetch.bytes),
      .iBusWishbone_DAT_MOSI(fetch.data),
      .iBusWishbone_ACK     (reply_i.ack && fetching),
      .iBusWishbone_ERR     (1'b0),
      .iBusWishbone_DAT_MISO(reply_i.data),

      .dBusWishbone_CYC     (),
      .dBusWishbone_STB     (access.valid),
      .dBusWishbone_WE      (access.write),
      .dBusWishbone_CTI     (access_kind),
      .dBusWishbone_BTE     (),
      .dBusWishbone_ADR     (access.addr),
      .dBusWishbone_SEL     (access.bytes),
      .dBusWishbone_DAT_MOSI(access.data),
      .dBusWishbone_ACK     (reply_i.ack && !fetching),
      .dBusWishbone_ERR     (1'b0),
      .dBusWishbone_DAT_MISO(reply_i.data)
  );
  // verilator lint_on PINCONNECTEMPTY

endmodule
