// The AXI4-Lite slave: makes one access a cycle of the transfers, and queues the responses.
// No output depends on an input of the same cycle.
module saber_axi_port
  import saber_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    // verilator lint_off UNUSEDSIGNAL
    input  logic [13:0] s_axi_awaddr,   // the strobes stand for the two low bits
    input  logic [13:0] s_axi_araddr,
    // verilator lint_on UNUSEDSIGNAL
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,

    output access_t access_o,
    input  logic    grant_i,

    input logic        written_i,
    input logic [ 1:0] write_response_i,
    input logic        read_i,
    input logic [ 1:0] read_response_i,
    input logic [31:0] read_data_i
);

  typedef struct packed {logic aw, w, ar;} channels_t;

  channels_t held_q, held_d;
  logic [13:2] awaddr_q, araddr_q;
  logic [31:0] wdata_q;
  logic [3:0] wstrb_q;
  logic write_turn_q, write_room, read_room, writes, reads;

  assign access_o.valid = write_turn_q ? write_room : held_q.ar && read_room;
  assign access_o.write = write_turn_q;
  assign access_o.addr = write_turn_q ? awaddr_q : araddr_q;
  assign {access_o.strobes, access_o.data} = {wstrb_q, wdata_q};

  assign writes = access_o.valid && grant_i && write_turn_q;
  assign reads = access_o.valid && grant_i && !write_turn_q;
  assign s_axi_awready = !held_q.aw || writes;
  assign s_axi_wready = !held_q.w || writes;
  assign s_axi_arready = !held_q.ar || reads;
  assign held_d = {s_axi_awvalid, s_axi_wvalid, s_axi_arvalid} |
      ~{s_axi_awready, s_axi_wready, s_axi_arready};

  always_ff @(posedge clk_i) begin
    if (s_axi_awready) awaddr_q <= s_axi_awaddr[13:2];
    if (s_axi_wready) {wstrb_q, wdata_q} <= {s_axi_wstrb, s_axi_wdata};
    if (s_axi_arready) araddr_q <= s_axi_araddr[13:2];
    held_q <= held_d;
    // When both directions wait, they take turns. A turn lasts until it has had a grant.
    write_turn_q <= held_d.aw && held_d.w && !(held_d.ar && write_turn_q == grant_i);
    if (!rst_ni) {held_q, write_turn_q} <= '0;
  end

  // verilator lint_off PINCONNECTEMPTY
  saber_queue #(
      .Width(2)
  ) u_write_responses (
      .clk_i,
      .rst_ni,
      .room_o   (write_room),
      .reserve_i(writes),
      .idle_o   (),
      .push_i   (written_i),
      .data_i   (write_response_i),
      .valid_o  (s_axi_bvalid),
      .ready_i  (s_axi_bready),
      .data_o   (s_axi_bresp)
  );

  saber_queue #(
      .Width(34)
  ) u_read_responses (
      .clk_i,
      .rst_ni,
      .room_o   (read_room),
      .reserve_i(reads),
      .idle_o   (),
      .push_i   (read_i),
      .data_i   ({read_response_i, read_data_i}),
      .valid_o  (s_axi_rvalid),
      .ready_i  (s_axi_rready),
      .data_o   ({s_axi_rresp, s_axi_rdata})
  );
  // verilator lint_on PINCONNECTEMPTY

endmodule
