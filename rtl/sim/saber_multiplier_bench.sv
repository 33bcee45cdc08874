// Uses one multiplier by itself, the module `MULTIPLIER: a sum of two products, under the
// assertions and with stalls on the result, against the definition of the product mod x^256 + 1.
module saber_multiplier_bench
  import saber_pkg::*;
#(
    parameter int Lanes = 4
);

  logic clk_i = 1'b0, zeroize_i = 1'b1, idle_o;
  addr_t zeroize_addr_i = '1;
  logic secret_valid_i, secret_ready_o, public_valid_i, public_ready_o;
  logic result_valid_o, result_ready_i = 1'b0;
  secret_t [Lanes-1:0] secret_i;
  logic [1:0] secret_index_i;
  coeff_t [Lanes-1:0] public_i, result_o;
  tag_t public_tag_i;

  `MULTIPLIER #(.Lanes(Lanes)) u_multiplier (.*);
  saber_multiplier_rules #(.Lanes(Lanes)) u_rules (.*);

  int s[512], a[512];  // two polynomials each
  coeff_t expected[256] = '{default: '0};

  initial begin
    for (int i = 0; i < 512; i++) {s[i], a[i]} = {$urandom % 11 - 5, $urandom % 8192};
    for (int i = 0; i < 512; i++) begin
      for (int j = 0; j < 256; j++) begin
        expected[(i+j)%256] += coeff_t'((i % 256 + j < 256 ? 1 : -1) * a[i] * s[i/256*256+j]);
      end
    end
    forever #1 clk_i = !clk_i;
  end

  int cycle = 0, sent = 0, received = 0;  // the secrets go first, and then the public polynomials

  always_comb begin
    secret_valid_i = !zeroize_i && sent < 512;
    public_valid_i = sent >= 512 && sent < 1024;
    secret_index_i = {1'b0, sent[8]};
    public_tag_i = '{secret: secret_index_i, accumulator: 2'd0, first: !sent[8], last: sent[8]};
    {secret_i, public_i} = '0;
    for (int i = 0; i < Lanes; i++) begin
      if (secret_valid_i) secret_i[i] = 4'(s[sent+i] < 0 ? 8 - s[sent+i] : s[sent+i]);
      if (public_valid_i) public_i[i] = coeff_t'(a[sent-512+i]);
    end
    if (zeroize_i) public_tag_i = '0;
  end

  always_ff @(posedge clk_i) begin
    cycle <= cycle + 1;
    zeroize_addr_i <= zeroize_addr_i - 1'b1;
    if (cycle == 2047) zeroize_i <= 1'b0;
    result_ready_i <= !zeroize_i && $urandom % 2 == 0;
    if (secret_valid_i && secret_ready_o || public_valid_i && public_ready_o) sent <= sent + Lanes;
    if (result_valid_o && result_ready_i) begin
      for (int i = 0; i < Lanes; i++) begin
        if (result_o[i] !== expected[received+i]) $fatal(1, "coefficient %0d is wrong", received + i);
      end
      received <= received + Lanes;
    end
    if (cycle == 100000) $fatal(1, "no result");
    if (received == 256 && idle_o) begin
      $display("PASS: the sum of two products is right");
      $finish;
    end
  end

endmodule
