// A queue of eight entries behind a register, for a pipeline that cannot stall: a place is
// reserved first, and filled any time later. While it is empty, it overwrites each entry in turn
// with data_i, so what has passed through it does not stay.
module saber_queue #(
    parameter int Width = 32
) (
    input logic clk_i,
    input logic rst_ni,

    output logic room_o,
    input  logic reserve_i,
    output logic idle_o,     // nothing is reserved or waits to be taken

    input logic             push_i,
    input logic [Width-1:0] data_i,

    output logic             valid_o,
    input  logic             ready_i,
    output logic [Width-1:0] data_o    // zero unless valid
);

  logic [Width-1:0] entries[8];

  logic [3:0] head_q, tail_q, reserved_q;
  logic empty, leaves;

  assign empty = head_q == tail_q;
  assign leaves = !empty && (!valid_o || ready_i);
  assign room_o = !reserved_q[3];
  assign idle_o = reserved_q == 0 && !valid_o;

  always_ff @(posedge clk_i) if (push_i || empty) entries[tail_q[2:0]] <= data_i;

  always_ff @(posedge clk_i) begin
    if (push_i || empty) tail_q <= tail_q + 1'b1;
    if (leaves || (empty && !push_i)) head_q <= head_q + 1'b1;
    if (reserve_i != leaves) reserved_q <= leaves ? reserved_q - 1'b1 : reserved_q + 1'b1;
    if (leaves) {valid_o, data_o} <= {1'b1, entries[head_q[2:0]]};
    if (!rst_ni || (empty && ready_i)) {valid_o, data_o} <= '0;
    if (!rst_ni) {head_q, tail_q, reserved_q} <= '0;
  end

endmodule
