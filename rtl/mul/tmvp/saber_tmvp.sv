// The TMVP multiplier: a Toeplitz matrix-vector product over parallel schoolbook, in 64 cycles.
//
// Split each polynomial into its even and odd coefficients, a = a0 + x a1 with y = x^2. The
// product by s is then a 2 x 2 Toeplitz matrix of blocks, which takes three half-size products:
//
//     P0 = s0 (a0 + a1)    P1 = (y s1 - s0) a1    P2 = (s1 - s0) a0    w0 = P0 + P1    w1 = P0 + P2
//
// Every beat of a holds two columns of each, so a is multiplied as it arrives and never stored.
module saber_tmvp
  import saber_pkg::*, saber_tmvp_pkg::*;
#(
    parameter int Lanes = 4  // only
) (
    input  logic  clk_i,
    input  logic  zeroize_i,
    // verilator lint_off UNUSEDSIGNAL
    input  addr_t zeroize_addr_i,  // these RAMs need only the low bits
    // verilator lint_on UNUSEDSIGNAL
    output logic  idle_o,

    input  logic                secret_valid_i,
    output logic                secret_ready_o,
    input  secret_t [Lanes-1:0] secret_i,
    input  logic    [      1:0] secret_index_i,

    input  logic               public_valid_i,
    output logic               public_ready_o,
    input  coeff_t [Lanes-1:0] public_i,
    input  tag_t               public_tag_i,

    output logic               result_valid_o,
    input  logic               result_ready_i,
    output coeff_t [Lanes-1:0] result_o
);

  typedef struct packed {
    logic valid;
    logic ends;
    tag_t tag;
  } step_t;

  // The stages: add the halves of a, read the matrices, multiply.
  step_t [2:0] steps_q;
  logic [5:0] beat_q, pair;
  logic take, room, drained;
  coeff_t [3:0] public_q;
  coeff_t [2:0][1:0] summed_q, vectors_q, pairs;
  matrix_t [2:0] matrices;

  assign secret_ready_o = 1'b1;
  assign public_ready_o = room;
  assign take = public_valid_i && room;
  assign idle_o = drained && !(steps_q[0].valid || steps_q[1].valid || steps_q[2].valid);

  always_ff @(posedge clk_i) begin
    if (take) beat_q <= beat_q + 1'b1;
    steps_q  <= {steps_q[1:0], take, take && &beat_q, public_tag_i};
    public_q <= public_i;
    for (int i = 0; i < 2; i++) begin
      summed_q[0][i] <= public_q[2*i] + public_q[2*i+1];
      summed_q[1][i] <= public_q[2*i+1];
      summed_q[2][i] <= public_q[2*i];
    end
    vectors_q <= summed_q;
    if (zeroize_i) beat_q <= '0;
  end

  saber_tmvp_secrets u_secrets (
      .clk_i,
      .zeroize_i,
      .zeroize_index_i(zeroize_addr_i[1:0]),
      .valid_i        (secret_valid_i),
      .secret_i,
      .index_i        (secret_index_i),
      .read_index_i   (steps_q[1].tag.secret),
      .matrices_o     (matrices)
  );

  generate
    genvar m;
    for (m = 0; m < 3; m++) begin : g_half
      saber_tmvp_array #(
          .Power(m == 1 ? 1 : 0)
      ) u_array (
          .clk_i,
          .zeroize_i,
          .step_i  (steps_q[2].valid),
          .ends_i  (steps_q[2].ends),
          .matrix_i(matrices[m]),
          .vector_i(vectors_q[m]),
          .pair_i  (pair),
          .pair_o  (pairs[m])
      );
    end
  endgenerate

  saber_tmvp_output u_output (
      .*,
      .zeroize_addr_i(zeroize_addr_i[7:0]),
      .idle_o        (drained),
      .claim_i       (take && public_tag_i.last),
      .room_o        (room),
      .ends_i        (steps_q[2].ends),
      .tag_i         (steps_q[2].tag),
      .pair_o        (pair),
      .pairs_i       (pairs)
  );

endmodule
