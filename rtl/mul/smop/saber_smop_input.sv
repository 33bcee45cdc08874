// The input half of the I/O coordinator: holds the four secrets and the next public polynomial,
// which arrive in beats and leave in blocks.
(* keep_hierarchy *)
module saber_smop_input
  import saber_pkg::*;
#(
    parameter int U = 8,
    parameter int Lanes = 4,
    // Derived: leave as it is.
    parameter int IndexBits = $clog2(256 / U)
) (
    input logic  clk_i,
    input logic  zeroize_i,
    // verilator lint_off UNUSEDSIGNAL
    input addr_t zeroize_addr_i,  // these RAMs need only the low bits
    // verilator lint_on UNUSEDSIGNAL

    input  logic                secret_valid_i,
    output logic                secret_ready_o,
    input  secret_t [Lanes-1:0] secret_i,
    input  logic    [      1:0] secret_index_i,

    input  logic               public_valid_i,
    output logic               public_ready_o,
    input  coeff_t [Lanes-1:0] public_i,
    input  tag_t               public_tag_i,

    output logic waiting_o,  // a whole public polynomial is here
    output tag_t tag_o,
    input  logic release_i,

    input  logic    [IndexBits+1:0] secret_addr_i,
    output secret_t [        U-1:0] secret_block_o,
    input  logic    [IndexBits-1:0] public_addr_i,
    output coeff_t  [        U-1:0] public_block_o
);

  localparam int Banks = U / Lanes, BeatBits = $clog2(256 / Lanes);

  // One counter serves both streams, since their polynomials never interleave.
  logic [BeatBits-1:0] beat_q;
  logic [1:0] index;
  logic takes_public;

  assign secret_ready_o = 1'b1;
  assign public_ready_o = !waiting_o;
  assign takes_public = public_valid_i && public_ready_o;
  assign index = zeroize_i ? zeroize_addr_i[BeatBits+:2] : secret_index_i;

  always_ff @(posedge clk_i) begin
    if (secret_valid_i || takes_public) beat_q <= beat_q + 1'b1;
    if (takes_public) {waiting_o, tag_o} <= {&beat_q, public_tag_i};
    if (release_i) waiting_o <= 1'b0;
    if (zeroize_i) {waiting_o, tag_o, beat_q} <= {7'b0, zeroize_addr_i[BeatBits-1:0]};
  end

  generate
    genvar bank;
    for (bank = 0; bank < Banks; bank++) begin : g_bank
      logic [IndexBits-1:0] block;
      logic chosen;

      assign block  = beat_q[BeatBits-1-:IndexBits];
      assign chosen = (beat_q & BeatBits'(Banks - 1)) == bank;

      saber_ram #(
          .Width   (4 * Lanes),
          .AddrBits(IndexBits + 2),
          .Style   ("distributed")
      ) u_secrets (
          .clk_i,
          .write_i     (chosen && (secret_valid_i || zeroize_i)),
          .write_addr_i({index, block}),
          .write_word_i(secret_i),
          .read_addr_i (secret_addr_i),
          .read_word_o (secret_block_o[Lanes*bank+:Lanes])
      );

      saber_ram #(
          .Width   (13 * Lanes),
          .AddrBits(IndexBits),
          .Style   ("distributed")
      ) u_public (
          .clk_i,
          .write_i     (chosen && (takes_public || zeroize_i)),
          .write_addr_i(block),
          .write_word_i(public_i),
          .read_addr_i (public_addr_i),
          .read_word_o (public_block_o[Lanes*bank+:Lanes])
      );
    end
  endgenerate

endmodule
