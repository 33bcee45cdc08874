// The output half of the I/O coordinator: adds each finished block to its polynomial accumulator,
// one coefficient a cycle, and sends the sums of a last product out in beats.
(* keep_hierarchy *)
module saber_smop_output
  import saber_pkg::*;
#(
    parameter int U = 8,
    parameter int Lanes = 4,
    parameter bit SinglePort = 0  // at two lanes or fewer, a beat is read before it is written
) (
    input logic  clk_i,
    input logic  zeroize_i,
    input addr_t zeroize_addr_i,

    input  logic                     claim_i,  // a block is on its way
    // verilator lint_off UNUSEDSIGNAL
    input  tag_t                     tag_i,    // the secret's index is of no use here
    // verilator lint_on UNUSEDSIGNAL
    input  logic [$clog2(256/U)-1:0] block_i,
    output logic                     busy_o,

    input logic           valid_i,
    input coeff_t [U-1:0] sums_i,

    output logic               result_valid_o,
    input  logic               result_ready_i,
    output coeff_t [Lanes-1:0] result_o
);

  localparam int RowBits = $clog2(U);

  function automatic logic ends_beat(logic [RowBits-1:0] row);
    return (row | ~RowBits'(Lanes - 1)) == '1;
  endfunction

  logic [9-RowBits:0] base_q;
  logic first_q, last_q;
  logic [RowBits-1:0] read_row_q, add_row_q;
  logic reading_q, read_q, adding_q, writing_q, beat_done_q, beat_gone;
  addr_t write_addr_q, read_addr;
  coeff_t stored, stored_q;

  assign result_valid_o = beat_done_q && last_q;
  assign beat_gone = beat_done_q && (result_ready_i || !last_q);
  assign read_addr = SinglePort && writing_q ? write_addr_q : {base_q, read_row_q};

  saber_ram #(
      .Width(13)
  ) u_accumulators (
      .clk_i,
      .write_i     (writing_q),
      .write_addr_i(SinglePort ? read_addr : write_addr_q),
      .write_word_i(result_o[Lanes-1]),
      .read_addr_i (read_addr),
      .read_word_o (stored)
  );

  always_ff @(posedge clk_i) begin
    if (claim_i) begin
      {busy_o, base_q} <= {1'b1, tag_i.accumulator, block_i};
      {first_q, last_q} <= {tag_i.first, tag_i.last};
    end
    if (reading_q) {reading_q, read_row_q} <= {!ends_beat(read_row_q), read_row_q + 1'b1};
    if (valid_i) reading_q <= 1'b1;
    if (beat_gone) {beat_done_q, reading_q, busy_o} <= {1'b0, {2{read_row_q != 0}}};

    {read_q, adding_q, writing_q} <= {reading_q, read_q, adding_q};
    stored_q <= first_q ? '0 : stored;
    write_addr_q <= {base_q, add_row_q};
    if (adding_q) begin
      result_o <= (13 * Lanes)'({stored_q + sums_i[add_row_q], result_o} >> 13);
      {beat_done_q, add_row_q} <= {ends_beat(add_row_q), add_row_q + 1'b1};
    end

    if (zeroize_i) begin
      {busy_o, base_q, first_q, last_q, read_row_q, add_row_q} <= '0;
      {reading_q, read_q, adding_q, beat_done_q, result_o} <= '0;
      {writing_q, write_addr_q} <= {1'b1, zeroize_addr_i};
    end
  end

endmodule
