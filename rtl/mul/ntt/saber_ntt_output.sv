// Holds four results, which arrive in bit-reversed order and leave in natural order.
module saber_ntt_output
  import saber_pkg::*, saber_ntt_pkg::*;
#(
    parameter int Lanes = 4
) (
    input  logic       clk_i,
    input  logic       zeroize_i,
    input  logic [1:0] zeroize_slot_i,
    output logic       idle_o,

    input  logic claim_i,  // a result is on its way
    output logic room_o,

    input logic         valid_i,
    input logic   [6:0] time_i,
    input coeff_t [1:0] pair_i,

    output logic               result_valid_o,
    input  logic               result_ready_i,
    output coeff_t [Lanes-1:0] result_o
);

  localparam int LaneBits = $clog2(Lanes), RowBits = 7 - LaneBits;

  // Slots are counted mod 8, to tell four from none.
  typedef struct packed {
    logic [2:0]         slot;
    logic               half;
    logic [RowBits-1:0] row;
  } head_t;

  head_t head_q, head_d;
  logic [2:0] claimed_q, filled_q;
  logic [6:0] index;
  logic advance, read_q;
  coeff_t [1:0][Lanes-1:0] rows;

  assign index = reversed(time_i);
  assign advance = !result_valid_o || result_ready_i;
  assign head_d = read_q && advance ? head_q + 1'b1 : head_q;
  assign room_o = claimed_q != (head_q.slot ^ 3'b100);
  assign idle_o = claimed_q == head_q.slot && !result_valid_o;

  always_ff @(posedge clk_i) begin
    if (claim_i) claimed_q <= claimed_q + 1'b1;
    if (valid_i && &time_i) filled_q <= filled_q + 1'b1;
    {head_q, read_q} <= {head_d, head_d.slot != filled_q};
    if (advance) {result_valid_o, result_o} <= {read_q, rows[head_q.half]};
    if (zeroize_i) {claimed_q, head_q, read_q, result_valid_o} <= '0;
    if (zeroize_i) filled_q <= {1'b0, zeroize_slot_i};
  end

  generate
    genvar half, i;
    for (half = 0; half < 2; half++) begin : g_half
      // Whole bytes, which is what a block RAM can write apart.
      // verilator lint_off UNUSEDSIGNAL
      logic [Lanes-1:0][15:0] row;
      // verilator lint_on UNUSEDSIGNAL

      saber_ram #(
          .Width   (16 * Lanes),
          .AddrBits(RowBits + 2),
          .Strobes (Lanes)
      ) u_ram (
          .clk_i,
          .write_i     (Lanes'(valid_i || zeroize_i) << index[LaneBits-1:0]),
          .write_addr_i({filled_q[1:0], index[6:LaneBits]}),
          .write_word_i({Lanes{16'(pair_i[half])}}),
          .read_addr_i ({head_d.slot[1:0], head_d.row}),
          .read_word_o (row)
      );

      for (i = 0; i < Lanes; i++) begin : g_lane
        assign rows[half][i] = row[i][12:0];
      end
    end
  endgenerate

endmodule
