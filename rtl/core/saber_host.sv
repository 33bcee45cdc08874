// The host's side of the core: a pipeline that serves an access of the bus port or of the DMA
// master every cycle. It decodes the address; then the guard judges, and a window is read or
// written; a register changes in the cycle after; and a read has its data two cycles later still.
module saber_host
  import saber_opcodes_pkg::*, saber_pkg::*, saber_map_pkg::*, saber_config_pkg::*;
#(
    parameter name_t Config = "smop8",
    parameter bit    Dma    = 0
) (
    input  logic clk_i,
    input  logic rst_ni,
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
    output logic [ 1:0] s_axi_rresp,

    // verilator lint_off UNUSEDSIGNAL
    // Without Dma, nothing reads these inputs.
    output logic        m_axi_awvalid,
    input  logic        m_axi_awready,
    output logic [31:0] m_axi_awaddr,
    output logic        m_axi_wvalid,
    input  logic        m_axi_wready,
    output logic [31:0] m_axi_wdata,
    output logic [ 3:0] m_axi_wstrb,
    input  logic        m_axi_bvalid,
    output logic        m_axi_bready,
    input  logic [ 1:0] m_axi_bresp,
    output logic        m_axi_arvalid,
    input  logic        m_axi_arready,
    output logic [31:0] m_axi_araddr,
    input  logic        m_axi_rvalid,
    output logic        m_axi_rready,
    input  logic [31:0] m_axi_rdata,
    input  logic [ 1:0] m_axi_rresp,
    // verilator lint_on UNUSEDSIGNAL

    output logic  zeroize_o,
    output addr_t zeroize_addr_o,

    output logic         launch_o,
    output logic   [1:0] routine_o,
    output level_e       level_o,
    input  logic         finished_i,
    input  logic         illegal_i,
    input  logic         bad_key_i,

    output logic        program_write_o,
    output logic [ 6:0] program_addr_o,
    output logic [31:0] program_word_o,

    output logic         read_o,
    output logic         write_o,
    output addr_t        addr_o,
    output logic  [ 7:0] strobes_o,
    output logic  [31:0] word_o,
    input  logic         arrive_i,
    input  word_t        word_i
);

  // Decode. When both masters wait, they take turns.

  access_t port_access, dma_access, access, access_q;
  target_e decoded, target_q;
  logic port_grant, dma_grant, by_dma_q;

  assign port_grant = !dma_access.valid || by_dma_q;
  assign dma_grant = dma_access.valid && !(port_access.valid && by_dma_q);
  assign access = dma_grant ? dma_access : port_access;
  assign decoded = target({access.addr, 2'b0});

  always_ff @(posedge clk_i) begin
    {access_q, target_q, by_dma_q} <= {access, decoded, dma_grant};
    if (!Dma && (decoded == AtDmaAddress || decoded == AtDmaCopy || decoded == AtDmaStart)) begin
      target_q <= AtNothing;
    end
    if (!rst_ni) {access_q.valid, by_dma_q} <= '0;
  end

  // Judge

  status_t status;
  error_e refusal;
  logic [1:0] response;
  logic locked, busy, moving, dma_room, permitted, sets, clear_program;

  saber_guard u_guard (
      .access_i   (access_q),
      .target_i   (target_q),
      .locked_i   (locked),
      .key_held_i (status.key_level != 0),
      .busy_i     (busy),
      .moving_i   (moving),
      .dma_room_i (dma_room),
      .refusal_o  (refusal),
      .permitted_o(permitted)
  );

  assign response = {refusal != ErrorNone, refusal == ErrorAddress};  // DECERR, SLVERR or OKAY
  assign sets = permitted && access_q.write && refusal == ErrorNone;

  // A write takes the memory's port while the guard judges, which then only gives the strobes.
  assign read_o = permitted && !access_q.write && access_q.addr[13];
  assign write_o = access_q.valid && access_q.write && access_q.addr[13] && !busy;
  assign addr_o = access_q.addr[12:3];
  assign strobes_o = {2{access_q.strobes}} & (!permitted ? 8'h00 : access_q.addr[2] ? 8'hf0 : 8'h0f);
  assign word_o = access_q.data;

  assign program_write_o = clear_program || (permitted && target_q == AtProgram);
  assign program_addr_o = clear_program ? zeroize_addr_o[6:0] : access_q.addr[8:2];
  // Clearing the opcode is enough: it makes the word an OpEnd.
  assign program_word_o = {clear_program ? OpEnd : word_o[31:26], word_o[25:0]};

  // Change a register

  logic command_q, acknowledge_q, control_q, stop, stopping, bus_error;
  logic [7:0] data_q;
  error_e refusal_q;
  control_t control;
  logic [23:0] cycles;

  always_ff @(posedge clk_i) begin
    command_q <= sets && target_q == AtCommand;
    acknowledge_q <= permitted && access_q.write && target_q == AtStatus;
    control_q <= permitted && access_q.write && target_q == AtControl;
    data_q <= access_q.data[7:0];
    // Only a wipe can make the core busy during a transfer.
    refusal_q <= by_dma_q && refusal == ErrorBusy ? ErrorAborted : refusal;
    if (!rst_ni) {command_q, acknowledge_q, control_q, refusal_q} <= '0;
  end

  saber_registers #(
      .WipeCycles(wipe_cycles_of(Config)),
      .Dma       (Dma)
  ) u_registers (
      .*,
      .command_i      (command_q),
      .acknowledge_i  (acknowledge_q),
      .control_i      (control_q),
      .data_i         (data_q),
      .refusal_i      (refusal_q),
      .status_o       (status),
      .control_o      (control),
      .cycles_o       (cycles),
      .busy_o         (busy),
      .locked_o       (locked),
      .moving_i       (moving),
      .stopping_i     (stopping),
      .bus_error_i    (bus_error),
      .stop_o         (stop),
      .clear_program_o(clear_program)
  );

  // Answer a read. Those of registers wait for as long as the memory takes.

  localparam logic [31:0] Version = {8'b0, VersionMajor[7:0], VersionMinor[7:0], 8'(number_of(Config))};

  typedef struct packed {
    logic       to_port;
    logic       to_dma;       // for its writes too
    logic       of_register;
    logic [4:2] addr;
    logic [1:0] response;
  } answer_t;

  answer_t [2:0] answers_q;
  answer_t answer;
  logic [31:0] read_data;

  assign answer = answers_q[2];

  always_ff @(posedge clk_i) begin
    answers_q <= {
      answers_q[1:0],
      access_q.valid && !access_q.write && !by_dma_q,
      by_dma_q,
      permitted && !access_q.write && !access_q.addr[13],
      access_q.addr[4:2],
      response
    };
    if (!rst_ni) answers_q <= '0;
  end

  always_comb begin
    read_data = arrive_i ? word_i[32*answer.addr[2]+:32] : '0;
    if (answer.of_register) begin
      case (target(14'({answer.addr, 2'b0})))
        AtStatus:  read_data = status;
        AtControl: read_data = control;
        AtCycles:  read_data = 32'(cycles);
        AtVersion: read_data = Version;
        default:   read_data = IdMagic;
      endcase
    end
  end

  // The masters

  saber_axi_port u_port (
      .*,
      .access_o        (port_access),
      .grant_i         (port_grant),
      .written_i       (access_q.valid && access_q.write && !by_dma_q),
      .write_response_i(response),
      .read_i          (answer.to_port),
      .read_response_i (answer.response),
      .read_data_i     (read_data)
  );

  generate
    if (Dma) begin : g_dma
      saber_dma u_dma (
          .*,
          .set_address_i(sets && target_q == AtDmaAddress),
          .set_copy_i   (sets && target_q == AtDmaCopy),
          .start_i      (sets && target_q == AtDmaStart),
          .word_i       (access_q.data),
          .room_o       (dma_room),
          .hold_i       (busy),
          .stop_i       (stop),
          .moving_o     (moving),
          .stopping_o   (stopping),
          .bus_error_o  (bus_error),
          .access_o     (dma_access),
          .grant_i      (dma_grant),
          .answered_i   (answer.to_dma),
          .read_data_i  (read_data)
      );
    end else begin : g_no_dma
      logic unused;

      assign unused = stop || answer.to_dma;
      assign {dma_access, dma_room, moving, stopping, bus_error} = '0;
      assign {m_axi_awvalid, m_axi_awaddr, m_axi_wvalid, m_axi_wdata, m_axi_wstrb} = '0;
      assign {m_axi_bready, m_axi_arvalid, m_axi_araddr, m_axi_rready} = '0;
    end
  endgenerate

endmodule
