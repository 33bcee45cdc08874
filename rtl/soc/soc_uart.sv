// 8N1, with RTS flow control on what it receives, behind one register. A write waits until the
// transmitter is free. A read takes the received byte, or has bit 31 set if there is none.
module soc_uart
  import soc_pkg::*;
#(
    parameter int ClocksPerBit = 434  // 4 or more
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         select_i,
    // verilator lint_off UNUSEDSIGNAL
    input  bus_request_t request_i,  // only its direction and its low byte matter
    // verilator lint_on UNUSEDSIGNAL
    output bus_reply_t   reply_o,

    input  logic rx_i,
    output logic tx_o,
    output logic rts_no
);

  localparam int TimerBits = $clog2(ClocksPerBit);

  typedef struct packed {
    logic [3:0]           bits_left;
    logic [TimerBits-1:0] timer;
    logic [8:0]           shift;
  } frame_t;

  // Shifts a bit in from the top whenever the timer runs out.
  function automatic frame_t advance(frame_t frame, logic in);
    if (frame.bits_left == 0) return frame;
    if (frame.timer != 0) return {frame.bits_left, frame.timer - 1'b1, frame.shift};
    return {frame.bits_left - 1'b1, TimerBits'(ClocksPerBit - 1), in, frame.shift[8:1]};
  endfunction

  frame_t tx_q, tx_d, rx_q, rx_d;
  logic [1:0] synchroniser_q;
  logic [7:0] byte_q, byte_d;
  logic full_q, full_d, reads, sends;

  assign reads = select_i && !request_i.write;
  assign sends = select_i && request_i.write && tx_q.bits_left == 0;
  assign reply_o = '{ack: reads || sends, data: {!full_q, 23'b0, byte_q}};
  assign tx_o = tx_q.shift[0];
  assign rts_no = full_q || rx_q.bits_left != 0;

  always_comb begin
    tx_d = advance(tx_q, 1'b1);
    if (sends) tx_d = {4'd10, TimerBits'(ClocksPerBit - 1), request_i.data[7:0], 1'b0};

    // From the edge of the start bit, each sample falls in the middle of a bit.
    rx_d = advance(rx_q, synchroniser_q[1]);
    if (rx_q.bits_left == 0 && !synchroniser_q[1]) begin
      {rx_d.bits_left, rx_d.timer} = {4'd10, TimerBits'(ClocksPerBit / 2 - 1)};
    end
    {full_d, byte_d} = {full_q && !reads, byte_q};
    if (rx_q.bits_left == 1 && rx_q.timer == 0) {full_d, byte_d} = {1'b1, rx_d.shift[7:0]};

    if (!rst_ni) {tx_d.bits_left, tx_d.shift, rx_d.bits_left, full_d} = {4'd0, 9'h1ff, 4'd0, 1'b0};
  end

  always_ff @(posedge clk_i) begin
    synchroniser_q <= {synchroniser_q[0], rx_i};
    {tx_q, rx_q, full_q, byte_q} <= {tx_d, rx_d, full_d, byte_d};
  end

endmodule
