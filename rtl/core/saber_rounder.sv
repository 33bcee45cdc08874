// Add-and-round and add-and-pack: makes the bits that a beat of coefficients packs into, in two
// cycles. The formulas are the specification's, with h1 = 4 and h2 = 256 - 2^(9 - eT) + h1.
module saber_rounder
  import saber_opcodes_pkg::*, saber_pkg::*;
#(
    parameter int Lanes = 4
) (
    input  logic                   clk_i,
    input  level_e                 level_i,
    input  op_e                    op_i,
    input  coeff_t  [   Lanes-1:0] result_i,
    input  secret_t [   Lanes-1:0] secret_i,
    input  logic    [ 6*Lanes-1:0] operand_i,  // packed: the message to encrypt, or cm to decrypt
    output logic    [13*Lanes-1:0] bits_o      // those above the beat are arbitrary
);

  logic [6*Lanes-1:0] operand_q;
  logic [13*Lanes-1:0] key;
  logic [10*Lanes-1:0] rounded;
  logic [3*Lanes-1:0] cm3;
  logic [4*Lanes-1:0] cm4;
  logic [6*Lanes-1:0] cm6;
  logic [Lanes-1:0] message;

  generate
    genvar i;
    for (i = 0; i < Lanes; i++) begin : g_lane
      logic [12:3] sum_q;  // result + h1
      secret_t secret_q;
      logic [9:4] cm;
      logic [9:3] offset;  // cm * 2^(10 - eT) + 2^(9 - eT) - 256
      logic [2:0] low;

      always_ff @(posedge clk_i) begin
        sum_q <= 10'((result_i[i] + 13'd4) >> 3);
        secret_q <= secret_i[i];
      end

      always_comb begin
        case (level_i)
          LightSaber: offset = {operand_q[3*i+:3], 4'b1000};
          Saber: offset = {operand_q[4*i+:4], 3'b100};
          default: offset = {operand_q[6*i+:6], 1'b1};
        endcase
        offset[9:8] = {offset[9] ^ !offset[8], !offset[8]};
      end

      assign low = secret_q.magnitude ^
          ({|secret_q.magnitude[1:0], secret_q.magnitude[0], 1'b0} & {3{secret_q.negative}});
      assign key[13*i+:13] = {{10{secret_q.negative}}, low};
      assign rounded[10*i+:10] = sum_q;
      assign cm = {sum_q[9] ^ operand_q[i], sum_q[8:4]};
      assign {cm3[3*i+:3], cm4[4*i+:4], cm6[6*i+:6]} = {cm[9:7], cm[9:6], cm};
      assign message[i] = 1'((sum_q[9:3] - offset) >> 6);
    end
  endgenerate

  always_ff @(posedge clk_i) begin
    operand_q <= operand_i;
    bits_o <= key;
    case (op_i)
      OpRound, OpVerifyRound: bits_o[10*Lanes-1:0] <= rounded;
      OpEncrypt, OpVerifyEncrypt: begin
        case (level_i)
          LightSaber: bits_o[3*Lanes-1:0] <= cm3;
          Saber: bits_o[4*Lanes-1:0] <= cm4;
          default: bits_o[6*Lanes-1:0] <= cm6;
        endcase
      end
      OpDecrypt: bits_o[Lanes-1:0] <= message;
      default: ;
    endcase
  end

endmodule
