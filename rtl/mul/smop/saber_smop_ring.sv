// A circular shift register of blocks. It has no reset, so that it fits shift-register LUTs: a wipe
// shifts zeros in.
module saber_smop_ring #(
    parameter int Width = 104,
    parameter int Length = 32,
    parameter int Taps = 1
) (
    input  logic                       clk_i,
    input  logic                       shift_i,
    input  logic                       load_i,   // take block_i in place of the oldest block
    input  logic [Width-1:0]           block_i,
    output logic [ Taps-1:0][Width-1:0] taps_o   // the newest blocks, newest first
);

  logic [Length-1:0][Width-1:0] ring_q;

  always_ff @(posedge clk_i) begin
    if (shift_i) ring_q <= {ring_q[Length-2:0], load_i ? block_i : ring_q[Length-1]};
  end

  assign taps_o = ring_q[Taps-1:0];

endmodule
