// The end of the pipeline, where each value meets one factor. A public polynomial meets its
// transformed secret and is added to its accumulator. A secret or a sum meets Scale * Psi^index.
// At time t, lane n holds the value of index 128n + reversed(t).
module saber_ntt_pointwise
  import saber_pkg::*, saber_ntt_pkg::*;
#(
    // Derived: leave as they are.
    parameter longint ValueBound = stage_bound(8),
    parameter int     ValueWidth = width(ValueBound)
) (
    input logic       clk_i,
    input logic       zeroize_i,
    input logic [8:0] zeroize_addr_i,
    input logic [5:0] phase_i,

    input logic                       valid_i,
    input frame_t                     frame_i,  // counts with the first pair
    input logic [1:0][ValueWidth-1:0] pair_i,

    output logic           valid_o,
    output frame_t         frame_o,
    output logic     [6:0] time_o,
    output residue_t [1:0] pair_o
);

  localparam longint ShiftedBound = fold_bound(ResidueBound << Split);
  localparam longint ProductBound = fold_bound(sum_bound(ValueBound, ResidueBound, ShiftedBound));
  localparam int TotalWidth = width(ProductBound + ResidueBound);

  generate
    if (fold_bound(ProductBound + ResidueBound) > ResidueBound) begin : g_refused
      error_a_total_outgrows_a_residue u_error ();
    end
  endgenerate

  typedef struct packed {
    logic       valid;
    frame_t     frame;
    logic [6:0] at;
  } step_t;

  // The stages: read the factor, choose it, shift it, multiply (three), add, fold, write.
  step_t now;
  step_t [8:1] steps_q;

  always_comb begin
    now.valid = valid_i;
    now.at = steps_q[1].at + 7'(steps_q[1].valid);
    now.frame = now.at == 0 ? frame_i : steps_q[1].frame;
  end

  always_ff @(posedge clk_i) begin
    steps_q <= {steps_q[7:1], now};
    if (zeroize_i) steps_q[1] <= {1'b0, Secret, {2{zeroize_addr_i[8:7]}}, 2'b0, zeroize_addr_i[6:0]};
  end

  assign {valid_o, frame_o, time_o} = steps_q[8];

  typedef logic [49:0] twists_t[128];

  function automatic twists_t tabulate_twists();
    longint twist;
    for (int t = 0; t < 128; t++) begin
      twist = Scale * power(Psi, 64'(reversed(7'(t)))) % Prime;
      tabulate_twists[t] = {centred(twist * power(Psi, 128)), centred(twist)};
    end
  endfunction

  residue_t [1:0] secret, stored;
  constant_t [1:0] twist_q;
  twists_t twists = tabulate_twists();

  always_ff @(posedge clk_i) twist_q <= twists[now.at];

  saber_ram #(
      .Width   (52),
      .AddrBits(9)
  ) u_secrets (
      .clk_i,
      .write_i     ((valid_o && frame_o.kind == Secret) || zeroize_i),
      .write_addr_i({frame_o.tag.secret, time_o}),
      .write_word_i(pair_o),
      .read_addr_i ({now.frame.tag.secret, now.at}),
      .read_word_o (secret)
  );

  saber_ram #(
      .Width   (52),
      .AddrBits(9)
  ) u_accumulators (
      .clk_i,
      .write_i     ((valid_o && frame_o.kind == Public) || zeroize_i),
      .write_addr_i({frame_o.tag.accumulator, time_o}),
      .write_word_i(pair_o),
      .read_addr_i ({steps_q[4].frame.tag.accumulator, steps_q[4].at}),
      .read_word_o (stored)
  );

  generate
    genvar lane;
    for (lane = 0; lane < 2; lane++) begin : g_lane
      logic signed [ValueWidth-1:0] value;
      logic signed [width(ShiftedBound)-1:0] shifted_q;
      logic signed [width(ProductBound)-1:0] product;
      logic signed [TotalWidth-1:0] total_q;
      residue_t chosen_q, factor_q, stored_q;

      saber_ntt_delay #(ValueWidth, 3) u_value (clk_i, phase_i, pair_i[lane], value);

      saber_ntt_multiply #(
          .ValueBound  (ValueBound),
          .FactorBound (ResidueBound),
          .ShiftedBound(ShiftedBound)
      ) u_multiply (
          .clk_i,
          .value_i  (value),
          .factor_i (factor_q),
          .shifted_i(shifted_q),
          .product_o(product)
      );

      always_ff @(posedge clk_i) begin
        chosen_q <= steps_q[1].frame.kind == Public ? secret[lane] : 26'(twist_q[lane]);
        {factor_q, shifted_q} <= {chosen_q, $bits(shifted_q)'(fold(64'(chosen_q) << Split))};
        stored_q <= steps_q[5].frame.kind == Public && !steps_q[5].frame.tag.first ?
            stored[lane] : '0;
        total_q <= TotalWidth'(product) + TotalWidth'(stored_q);
        pair_o[lane] <= residue_t'(fold(64'(total_q)));
      end
    end
  endgenerate

endmodule
