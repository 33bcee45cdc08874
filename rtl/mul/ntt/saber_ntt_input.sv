// Holds two incoming polynomials: one arrives in natural order while the other enters the pipeline
// as pairs of coefficients 128 apart.
module saber_ntt_input
  import saber_pkg::*, saber_ntt_pkg::*;
#(
    parameter int Lanes = 4
) (
    input logic       clk_i,
    input logic       zeroize_i,
    input logic [7-$clog2(Lanes):0] zeroize_addr_i,

    input  logic                secret_valid_i,
    output logic                secret_ready_o,
    input  secret_t [Lanes-1:0] secret_i,
    input  logic    [      1:0] secret_index_i,

    input  logic               public_valid_i,
    output logic               public_ready_o,
    input  coeff_t [Lanes-1:0] public_i,
    input  tag_t               public_tag_i,

    output logic   waiting_o,  // a whole polynomial is here
    output frame_t frame_o,
    input  logic   start_i,    // it is read in the next 128 cycles

    input  logic   [6:0] time_i,
    output coeff_t [1:0] pair_o   // a cycle later
);

  localparam int LaneBits = $clog2(Lanes), RowBits = 7 - LaneBits;

  function automatic logic [15:0][3:0] tabulate_values();
    for (int i = 0; i < 16; i++) tabulate_values[i] = 4'(i < 8 ? i : 8 - i);
  endfunction

  localparam logic [15:0][3:0] Value = tabulate_values();

  // The next polynomial can start only once the one before it has been read, so a slot is free as
  // soon as the other one is started.
  logic read_slot_q, half_q, take;
  logic [RowBits-1:0] row_q;
  logic [LaneBits-1:0] lane_q;
  coeff_t [Lanes-1:0] beat;

  assign {secret_ready_o, public_ready_o} = {2{!waiting_o}};
  assign take = (secret_valid_i || public_valid_i) && !waiting_o;

  always_comb begin
    for (int i = 0; i < Lanes; i++) begin
      beat[i] = secret_valid_i ? 13'(signed'(Value[secret_i[i]])) : public_i[i];
    end
  end

  always_ff @(posedge clk_i) begin
    if (take) {waiting_o, half_q, row_q} <= {1'b0, half_q, row_q} + 1'b1;
    if (!waiting_o || zeroize_i) begin
      frame_o <= {secret_valid_i ? Secret : Public, public_tag_i};
      if (secret_valid_i) frame_o.tag.secret <= secret_index_i;
    end
    if (start_i) {waiting_o, read_slot_q} <= {1'b0, !read_slot_q};
    if (zeroize_i) {waiting_o, half_q, read_slot_q, row_q} <= {2'b0, zeroize_addr_i};
    lane_q <= time_i[LaneBits-1:0];
  end

  generate
    genvar half;
    for (half = 0; half < 2; half++) begin : g_half
      coeff_t [Lanes-1:0] row;

      saber_ram #(
          .Width   (13 * Lanes),
          .AddrBits(RowBits + 1),
          .Style   ("distributed")
      ) u_ram (
          .clk_i,
          .write_i     ((take && half_q == half) || zeroize_i),
          .write_addr_i({!read_slot_q, row_q}),
          .write_word_i(beat),
          .read_addr_i ({read_slot_q, time_i[6:LaneBits]}),
          .read_word_o (row)
      );

      assign pair_o[half] = row[lane_q];
    end
  endgenerate

endmodule
