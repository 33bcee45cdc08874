// The DMA master: works through a queue of transfers between the system's memory and the windows,
// at a word a cycle. It has no way to the data memory but the accesses that the host makes too.
// Once stopped, it begins nothing, lets what is on the bus come to its end, and drops the queue.
module saber_dma
  import saber_pkg::*, saber_map_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // Writes to its registers
    input  logic        set_address_i,
    input  logic        set_copy_i,
    input  logic        start_i,
    input  logic [31:0] word_i,
    output logic        room_o,

    input  logic hold_i,      // a transfer must not begin
    input  logic stop_i,
    output logic moving_o,
    output logic stopping_o,
    output logic bus_error_o,

    output access_t        access_o,
    input  logic           grant_i,
    input  logic           answered_i,
    input  logic    [31:0] read_data_i,

    output logic        m_axi_awvalid,
    input  logic        m_axi_awready,
    output logic [31:0] m_axi_awaddr,
    output logic        m_axi_wvalid,
    input  logic        m_axi_wready,
    output logic [31:0] m_axi_wdata,
    output logic [ 3:0] m_axi_wstrb,
    input  logic        m_axi_bvalid,
    output logic        m_axi_bready,
    // verilator lint_off UNUSEDSIGNAL
    input  logic [ 1:0] m_axi_bresp,    // the high bit tells an error
    input  logic [ 1:0] m_axi_rresp,
    // verilator lint_on UNUSEDSIGNAL
    output logic        m_axi_arvalid,
    input  logic        m_axi_arready,
    output logic [31:0] m_axi_araddr,
    input  logic        m_axi_rvalid,
    output logic        m_axi_rready,
    input  logic [31:0] m_axi_rdata
);

  typedef struct packed {
    logic        twice;
    logic        outward;
    logic [9:0]  words;
    logic [12:2] place;
    logic [31:2] copy;
    logic [31:2] address;
  } transfer_t;

  // verilator lint_off UNUSEDSIGNAL
  dma_start_t start;  // the guard has seen to its other bits
  // verilator lint_on UNUSEDSIGNAL
  transfer_t transfer;
  logic [31:2] address_q, copy_q;
  logic queued, idle, active_q, goes, finished;

  assign start = word_i;
  assign moving_o = !idle;
  assign goes = active_q && !stopping_o;

  always_ff @(posedge clk_i) begin
    if (set_address_i) address_q <= word_i[31:2];
    if (set_copy_i) copy_q <= word_i[31:2];
    active_q   <= queued && !finished && (active_q || !hold_i || stopping_o);
    stopping_o <= moving_o && (stopping_o || stop_i || bus_error_o);
    if (!rst_ni) {active_q, stopping_o} <= '0;
  end

  saber_queue #(
      .Width($bits(transfer_t))
  ) u_transfers (
      .clk_i,
      .rst_ni,
      .room_o,
      .reserve_i(start_i),
      .idle_o(idle),
      .push_i(start_i),
      .data_i({start.twice, start.outward, start.bytes[11:2], start.place[12:2], copy_q, address_q}),
      .valid_o(queued),
      .ready_i(finished),
      .data_o(transfer)
  );

  // The core's side

  logic [9:0] accessed_q;
  logic answer_room, can_access, accesses, answers_idle, answer_valid, answer_used;
  logic [31:0] answer;

  assign can_access = answer_room && (!access_o.valid || grant_i);
  assign m_axi_rready = can_access;
  assign accesses = goes && can_access &&
      (transfer.outward ? accessed_q != transfer.words : m_axi_rvalid && !m_axi_rresp[1]);

  always_ff @(posedge clk_i) begin
    if (grant_i) access_o <= '0;
    if (accesses) begin
      {access_o.valid, access_o.write, access_o.strobes} <= {1'b1, !transfer.outward, 4'hf};
      access_o.addr <= {1'b1, transfer.place + 11'(accessed_q)};
      access_o.data <= transfer.outward ? '0 : m_axi_rdata;
      accessed_q <= accessed_q + 1'b1;
    end
    if (!active_q) accessed_q <= '0;
    if (!rst_ni) access_o <= '0;
  end

  // The error of a refused read is in STATUS, and stops the transfer, before its answer is here.
  saber_queue u_answers (
      .clk_i,
      .rst_ni,
      .room_o   (answer_room),
      .reserve_i(accesses),
      .idle_o   (answers_idle),
      .push_i   (answered_i),
      .data_i   (read_data_i),
      .valid_o  (answer_valid),
      .ready_i  (answer_used),
      .data_o   (answer)
  );

  // The system's side

  logic [31:2] bus_addr_q;
  logic [9:0] asked_q;
  logic [4:0] owed_q;  // responses: at most 16
  logic copying_q, bus_free, asks, last_of_word, responded;

  assign {m_axi_awaddr, m_axi_araddr} = {2{bus_addr_q, 2'b0}};
  assign {m_axi_wstrb, m_axi_bready} = '1;

  assign bus_free = (!m_axi_awvalid || m_axi_awready) && (!m_axi_wvalid || m_axi_wready) &&
      (!m_axi_arvalid || m_axi_arready);
  assign asks = goes && bus_free && !owed_q[4] &&
      (transfer.outward ? answer_valid : asked_q != transfer.words);
  assign last_of_word = copying_q || !transfer.twice;
  assign answer_used = !transfer.outward || stopping_o || (asks && last_of_word);
  assign responded = m_axi_bvalid || (m_axi_rvalid && m_axi_rready);
  assign bus_error_o = responded && (m_axi_bvalid ? m_axi_bresp[1] : m_axi_rresp[1]);
  assign finished = active_q && answers_idle && owed_q == 0 &&
      (stopping_o || accessed_q == transfer.words);

  always_ff @(posedge clk_i) begin
    if (m_axi_awready) m_axi_awvalid <= 1'b0;
    if (m_axi_wready) {m_axi_wvalid, m_axi_wdata} <= '0;
    if (m_axi_arready) m_axi_arvalid <= 1'b0;
    if (asks) begin
      {m_axi_awvalid, m_axi_wvalid, m_axi_arvalid} <= transfer.outward ? 3'b110 : 3'b001;
      bus_addr_q <= (copying_q ? transfer.copy : transfer.address) + 30'(asked_q);
      m_axi_wdata <= answer;
      copying_q <= !last_of_word;
      if (last_of_word) asked_q <= asked_q + 1'b1;
    end
    if (asks != responded) owed_q <= asks ? owed_q + 1'b1 : owed_q - 1'b1;
    if (!active_q) {asked_q, copying_q} <= '0;
    if (!rst_ni) {m_axi_awvalid, m_axi_wvalid, m_axi_arvalid, m_axi_wdata, bus_addr_q, owed_q} <= '0;
  end

endmodule
