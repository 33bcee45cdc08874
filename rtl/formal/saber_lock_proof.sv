// Neither a bus read nor the DMA master gives out seed or scratch storage, nor secret-key storage
// while locked.
//
// Two cores see the same buses and the same, arbitrary, engines. Their data memories return the
// same arbitrary word where the host may read, and unrelated ones elsewhere. The claim is that
// their outputs never differ, nor the data of a read, nor any register but the read bus. So the two
// can share that data and these registers, which spares the solver all that follows from them.
// tools/hw/proof.py makes saber_shell by cutting the engines, the RAM and what is shared out of the
// real top module, and lists its inputs in the header.
module saber_lock_proof
  import saber_map_pkg::*;
(
    `include "saber_shell_inputs.svh"
    input logic [63:0] public_word_i,
    input logic [1:0][63:0] secret_word_i,

    output logic assumed_o,
    output logic claim_o,
    output logic invariant_o  // makes the claim inductive
);

  // The lock as the bus sees it, with no trust in the core's own bit. The port holds the halves of
  // a write until it is ready for both again, and what follows that write finds the lock set.
  logic aw_held_q, w_held_q, served;
  logic [13:2] addr_q;
  logic [4:0] bits_q;  // the strobes and the lock's bit
  logic [2:0] locked_q;

  assign served = aw_held_q && w_held_q && g_copy[0].s_axi_awready && g_copy[0].s_axi_wready;

  always_ff @(posedge clk_i) begin
    if (g_copy[0].s_axi_awready) {aw_held_q, addr_q} <= {s_axi_awvalid, s_axi_awaddr[13:2]};
    if (g_copy[0].s_axi_wready) {w_held_q, bits_q} <= {s_axi_wvalid, s_axi_wstrb, s_axi_wdata[1]};
    locked_q <= locked_q | {locked_q[1:0], served && target({addr_q, 2'b0}) == AtControl && &bits_q};
    if (!rst_ni) {aw_held_q, w_held_q, locked_q} <= '0;
  end

  logic [StateBits-1:0] state_q;

  always_ff @(posedge clk_i) state_q <= g_copy[0].next_o;

  for (genvar i = 0; i < 2; i++) begin : g_copy
    logic irq_o, s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid, visible;
    logic m_axi_awvalid, m_axi_wvalid, m_axi_bready, m_axi_arvalid, m_axi_rready;
    logic [1:0] s_axi_bresp, s_axi_rresp;
    logic [3:0] m_axi_wstrb;
    logic [31:0] read_data, s_axi_rdata, m_axi_awaddr, m_axi_wdata, m_axi_araddr;
    logic [41:0] slave;
    logic [104:0] master;
    logic [9:0] ram_addr;
    logic [63:0] ram_word;
    logic [StateBits-1:0] next_o;

    saber_shell u_shell (.*, .state_i(state_q), .read_data_i(g_copy[0].read_data));

    assign slave = {
      irq_o, s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_bresp,
      s_axi_arready, s_axi_rvalid, s_axi_rresp, s_axi_rdata
    };
    assign master = {
      m_axi_awvalid, m_axi_awaddr, m_axi_wvalid, m_axi_wdata, m_axi_wstrb, m_axi_bready,
      m_axi_arvalid, m_axi_araddr, m_axi_rready
    };

    always_comb begin
      case (target({1'b1, ram_addr, 3'b0}))
        AtPeerKey, AtCiphertext, AtSharedSecret, AtKeyPublic, AtKeyHash: visible = 1'b1;
        AtKeyS, AtKeyZ: visible = !locked_q[2];
        default: visible = 1'b0;
      endcase
    end

    always_ff @(posedge clk_i) ram_word <= visible ? public_word_i : secret_word_i[i];
  end

  // A trace starts in any state with no read under way, before the bus has set the lock. That
  // takes in every reset, and spares the search for a leak the cycles of the first wipe.
  logic started_q = 1'b0;
  logic tracked, reading;

  always_ff @(posedge clk_i) started_q <= 1'b1;

  assign tracked = {aw_held_q, w_held_q} == g_copy[0].u_shell.\u_host.u_port.held_q [2:1] &&
      (!aw_held_q || addr_q == g_copy[0].u_shell.\u_host.u_port.awaddr_q ) &&
      (!w_held_q || bits_q == {g_copy[0].u_shell.\u_host.u_port.wstrb_q ,
                               g_copy[0].u_shell.\u_host.u_port.wdata_q [1]}) &&
      (g_copy[0].u_shell.\u_host.locked || locked_q[2:1] == 0);
  assign reading = g_copy[0].u_shell.\u_host.read_o || g_copy[0].u_shell.\u_memory.granted_q != 0;

  assign assumed_o = started_q || (tracked && !reading && locked_q == 0);
  assign claim_o = g_copy[0].next_o == g_copy[1].next_o &&
      g_copy[0].read_data == g_copy[1].read_data &&
      {g_copy[0].slave, g_copy[0].master} == {g_copy[1].slave, g_copy[1].master};
  assign invariant_o = tracked;

endmodule
