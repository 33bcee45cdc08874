// Makes a beat of secret coefficients: by the centred binomial distribution, or from the 13-bit
// fields of a secret key, whose range it checks.
(* keep_hierarchy *)
module saber_sampler
  import saber_pkg::*;
#(
    parameter int Lanes = 4
) (
    input  level_e                 level_i,
    input  logic                   from_key_i,
    input  logic    [13*Lanes-1:0] bits_i,
    output secret_t [   Lanes-1:0] secret_o,
    output logic    [   Lanes-1:0] out_of_range_o  // has a meaning only for a key
);

  // Tables, because synthesis would spend carry chains on such small sums.
  function automatic logic [31:0][2:0] tabulate_ones();
    tabulate_ones[0] = '0;
    for (int n = 1; n < 32; n++) tabulate_ones[n] = tabulate_ones[n/2] + 3'(n % 2);
  endfunction

  function automatic secret_t [63:0] tabulate_differences();
    for (int a = 0; a < 8; a++) begin
      for (int b = 0; b < 8; b++) tabulate_differences[8*a+b] = {a < b, 3'(a < b ? b - a : a - b)};
    end
  endfunction

  localparam logic [31:0][2:0] Ones = tabulate_ones();
  localparam secret_t [63:0] Difference = tabulate_differences();

  generate
    genvar i;
    for (i = 0; i < Lanes; i++) begin : g_lane
      logic [4:0] plus, minus;
      coeff_t field;
      secret_t stored;

      always_comb begin
        case (level_i)
          LightSaber: {minus, plus} = bits_i[10*i+:10];
          Saber: {minus, plus} = {1'b0, bits_i[8*i+4+:4], 1'b0, bits_i[8*i+:4]};
          default: {minus, plus} = {2'b0, bits_i[6*i+3+:3], 2'b0, bits_i[6*i+:3]};
        endcase
      end

      assign field = bits_i[13*i+:13];
      assign stored.negative = field[3];
      assign stored.magnitude = field[2:0] ^ ({|field[1:0], field[0], 1'b0} & {3{field[3]}});
      assign out_of_range_o[i] = field[12:3] != {10{field[3]}} || field[3:0] == 4'b1000 ||
          stored.magnitude > 3'(mu(level_i) >> 1);
      assign secret_o[i] = from_key_i ? stored : Difference[{Ones[plus], Ones[minus]}];
    end
  endgenerate

endmodule
