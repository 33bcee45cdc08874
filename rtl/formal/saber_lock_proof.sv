// No bus read returns seed or scratch storage, nor secret-key storage while locked.
//
// Two cores see the same bus and the same, arbitrary, engines. Their data memories return the same
// arbitrary word where the host may read, and unrelated ones elsewhere. The claim is that their
// ports never differ. tools/hw/proof.py makes saber_shell by cutting the engines and the RAM out of
// the real top module, and lists its inputs in the header.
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

  // The lock as the bus sees it, with no trust in the core's own bit.
  logic locked_q, sets_lock;

  assign sets_lock = g_copy[0].s_axi_awready && target(s_axi_awaddr) == AtControl &&
      s_axi_wstrb == 4'hf && s_axi_wdata[1];

  always_ff @(posedge clk_i) locked_q <= rst_ni && (locked_q || sets_lock);

  for (genvar i = 0; i < 2; i++) begin : g_copy
    logic irq_o, s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid, visible;
    logic [1:0] s_axi_bresp, s_axi_rresp;
    logic [31:0] s_axi_rdata;
    logic [41:0] port;
    logic [9:0] ram_addr;
    logic [63:0] ram_word;

    saber_shell u_shell (.*);

    assign port = {
      irq_o, s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_bresp,
      s_axi_arready, s_axi_rvalid, s_axi_rresp, s_axi_rdata
    };

    always_comb begin
      case (target({1'b1, ram_addr, 3'b0}))
        AtPeerKey, AtCiphertext, AtSharedSecret, AtKeyPublic, AtKeyHash: visible = 1'b1;
        AtKeyS, AtKeyZ: visible = !locked_q;
        default: visible = 1'b0;
      endcase
    end

    always_ff @(posedge clk_i) ram_word <= visible ? public_word_i : secret_word_i[i];
  end

  // The master keeps AXI's rule that a write stands until it is taken.
  logic [51:0] write, write_q;
  logic waiting_q;

  assign write = {s_axi_awvalid, s_axi_wvalid, s_axi_awaddr, s_axi_wstrb, s_axi_wdata};

  always_ff @(posedge clk_i) begin
    write_q   <= write;
    waiting_q <= rst_ni && s_axi_awvalid && s_axi_wvalid && !g_copy[0].s_axi_awready;
  end

  // A trace starts with a reset, or with any state in which the bus rests. That spares the search
  // for a leak the 2,048 cycles of the first wipe.
  logic started_q = 1'b0;
  logic alike, resting;

  always_ff @(posedge clk_i) started_q <= 1'b1;

  assign alike = g_copy[0].u_shell.\u_host.core_q == g_copy[1].u_shell.\u_host.core_q &&
      g_copy[0].u_shell.\u_host.access_q == g_copy[1].u_shell.\u_host.access_q &&
      (g_copy[0].u_shell.\u_host.locked || !locked_q);
  assign resting = alike && g_copy[0].u_shell.\u_host.access_q == 0;

  assign assumed_o = started_q ? !waiting_q || write == write_q : !rst_ni || resting;
  assign claim_o = !started_q || g_copy[0].port == g_copy[1].port;
  assign invariant_o = !started_q || alike;

endmodule
