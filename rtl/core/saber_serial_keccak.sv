// Keccak-f[1600] with its state in RAM, a quarter of a lane each cycle. Quarter q holds the bits
// 4i + q, so a rotation of a lane picks another quarter and rotates that.
//
// The state has two banks: a sweep reads one and writes the other, and sums the columns of what it
// writes for the next theta. So a round is one sweep, of 100 quarters and 6 cycles of latency.
module saber_serial_keccak
  import saber_keccak_pkg::*, saber_pkg::*;
(
    input logic       clk_i,
    input logic       clear_i,  // back to lane 0; a wipe holds it, and counts through clear_addr_i
    input logic [7:0] clear_addr_i,

    // A job is a whole round, or else a visit to lane_o, after which that is the next lane.
    // Its inputs hold from the cycle after start_i until done_o. Visits count once all 25 are done.
    input  logic       start_i,
    input  logic       round_i,
    input  logic       fresh_i,  // the lane counts as zero
    input  logic       rewind_i,  // lane 0 is next
    input  word_t      addend_i,  // to the result for lane_o, which a round steps through
    output logic       done_o,
    output logic [4:0] lane_o,

    input  logic  hold_i,  // keeps word_o
    output word_t word_o   // in the cycle after a visit is done: what it found
);

  typedef logic [15:0] quarter_t;

  typedef struct packed {
    logic [4:0] lane;
    logic [2:0] x;
    logic [1:0] quarter;
  } cursor_t;

  // A round goes through all lanes for each quarter, since chi needs a row at a time.
  function automatic cursor_t advanced(cursor_t at, logic round);
    cursor_t next;
    next = at;
    if (round || at.quarter == 3) begin
      next.lane = at.lane == 24 ? '0 : at.lane + 1'b1;
      next.x = at.x == 4 ? '0 : at.x + 1'b1;
    end
    if (!round || at.lane == 24) next.quarter = at.quarter + 1'b1;
    return next;
  endfunction

  // The lane that pi moves to a given one, the columns on its two sides, and its rotation.
  typedef struct packed {
    logic [4:0] lane;
    logic [2:0] left;
    logic [2:0] right;
    logic [5:0] rho;
  } origin_t;

  function automatic origin_t origin_of(logic [4:0] lane);
    origin_t found;
    found = '0;
    for (int x = 0; x < 5; x++) begin
      for (int y = 0; y < 5; y++) begin
        if (lane == 5'(y + 5 * ((2 * x + 3 * y) % 5))) begin
          found = {5'(x + 5 * y), 3'((x + 4) % 5), 3'((x + 1) % 5), 6'(Rho[x+5*y])};
        end
      end
    end
    return found;
  endfunction

  cursor_t read_q, write_q, write_d;
  logic bank_q, reading_q, last_read, writing;
  logic [4:0] in_flight_q;

  assign last_read = read_q.quarter == 3 && (!round_i || read_q.lane == 24);
  assign writing = in_flight_q[4];
  assign done_o = writing && !in_flight_q[3];
  assign lane_o = write_q.lane;
  assign write_d = writing ? advanced(write_q, round_i) : write_q;

  always_ff @(posedge clk_i) begin
    if (reading_q) read_q <= advanced(read_q, round_i);
    reading_q <= start_i || (reading_q && !last_read);
    in_flight_q <= {in_flight_q[3:0], reading_q};
    write_q <= write_d;
    if (done_o && write_q.lane == 24) bank_q <= !bank_q;
    if (clear_i || (done_o && rewind_i)) {read_q, write_q} <= '0;
    if (clear_i) {reading_q, in_flight_q, bank_q} <= '0;
  end

  // Theta, rho and pi

  origin_t origin;
  logic [5:0] first_bit;  // of those that rho moves into this quarter
  logic [1:0][3:0] shift_q;
  logic wraps_q;
  quarter_t stored, left, right, partial, effect, theta_q;

  assign origin = origin_of(read_q.lane);
  assign first_bit = 6'(read_q.quarter) - (round_i ? origin.rho : '0);
  assign effect = left ^ (wraps_q ? {right[14:0], right[15]} : right);

  // The seven latest quarters, newest first: a row, as chi goes around it.
  quarter_t [6:0] window_q;

  always_ff @(posedge clk_i) begin
    shift_q <= {shift_q[0], first_bit[5:2]};
    wraps_q <= first_bit[1:0] == 0;
    theta_q <= fresh_i ? '0 : round_i ? stored ^ effect : stored;
    if (!hold_i) window_q <= {window_q[5:0], 16'({theta_q, theta_q} >> shift_q[1])};
  end

  // Chi, iota or absorption, and the parities

  quarter_t second, third, addend, result, parity;

  assign second = write_q.x == 4 ? window_q[6] : window_q[1];
  assign third = write_q.x >= 3 ? window_q[5] : window_q[0];
  assign result = window_q[2] ^ (round_i ? ~second & third : '0) ^ addend;
  assign parity = result ^ (write_q.lane < 5 ? '0 : partial);

  always_comb begin
    for (int i = 0; i < 16; i++) addend[i] = addend_i[{4'(i), write_q.quarter}];
    for (int i = 0; i < 64; i++) word_o[i] = window_q[6-i%4][i/4];
  end

  saber_ram #(
      .Width   (16),
      .AddrBits(8)
  ) u_state (
      .clk_i,
      .write_i     (writing || clear_i),
      .write_addr_i(clear_i ? clear_addr_i : {!bank_q, write_q.lane, write_q.quarter}),
      .write_word_i(result),
      .read_addr_i ({bank_q, round_i ? origin.lane : read_q.lane, first_bit[1:0]}),
      .read_word_o (stored)
  );

  // Three copies, for three reads in a cycle.
  logic [2:0][5:0] parity_addr;
  quarter_t [2:0] parities;

  assign parity_addr[2] = {bank_q, origin.left, first_bit[1:0]};
  assign parity_addr[1] = {bank_q, origin.right, first_bit[1:0] - 1'b1};
  assign parity_addr[0] = {!bank_q, write_d.x, write_d.quarter};
  assign {left, right, partial} = parities;

  generate
    genvar copy;
    for (copy = 0; copy < 3; copy++) begin : g_parity
      saber_ram #(
          .Width   (16),
          .AddrBits(6),
          .Style   ("distributed")
      ) u_ram (
          .clk_i,
          .write_i     (writing || clear_i),
          .write_addr_i(clear_i ? clear_addr_i[5:0] : {!bank_q, write_q.x, write_q.quarter}),
          .write_word_i(parity),
          .read_addr_i (parity_addr[copy]),
          .read_word_o (parities[copy])
      );
    end
  endgenerate

endmodule
