// Turns each secret s into the three matrices of saber_tmvp as it arrives, and stores them so that
// all of their entries can be read at once. Entry i is s[2i], s[2i + 1] - s[2i + 2] and
// s[2i + 1] - s[2i], where s[256] = -s[0]. A secret can be asked for 3 cycles after its last beat.
module saber_tmvp_secrets
  import saber_pkg::*, saber_tmvp_pkg::*;
(
    input logic       clk_i,
    input logic       zeroize_i,
    input logic [1:0] zeroize_index_i,

    input logic          valid_i,
    input secret_t [3:0] secret_i,
    input logic    [1:0] index_i,

    input  logic    [1:0] read_index_i,
    output matrix_t [2:0] matrices_o     // a cycle later
);

  typedef logic [4:0] entry_t;  // in two's complement
  typedef digit_t [1:0] digits_t;

  function automatic entry_t [15:0] tabulate_values();
    for (int i = 0; i < 16; i++) tabulate_values[i] = entry_t'(i < 8 ? i : 8 - i);
  endfunction

  function automatic digit_t digit(int value);
    return {value < 0, value == 2 || value == -2, value == 1 || value == -1};
  endfunction

  function automatic digits_t [31:0] tabulate_digits();
    int fours;
    for (int value = -16; value < 16; value++) begin
      fours = (value < 0 ? value - 1 : value + 1) / 4;
      tabulate_digits[value&31] = {digit(fours), digit(value - 4 * fours)};
    end
  endfunction

  localparam entry_t [15:0] Value = tabulate_values();
  localparam digits_t [31:0] Digits = tabulate_digits();

  // A beat waits for the first coefficient of the next one, and the last beat for nothing.
  entry_t [3:0] held_q;
  entry_t [4:0] s;
  entry_t wrapped_q;
  logic [5:0] beat_q, held_beat_q, bank_q;
  logic [1:0] held_index_q, index_q;
  logic flush_q, write_q;
  entry_t [2:0][1:0] entries_q;
  digits_t [2:0][1:0] word;

  assign s = {flush_q ? wrapped_q : Value[secret_i[0]], held_q};

  always_ff @(posedge clk_i) begin
    if (valid_i || zeroize_i) begin
      for (int i = 0; i < 4; i++) held_q[i] <= Value[secret_i[i]];
      if (beat_q == 0) wrapped_q <= Value[secret_i[0]^4'b1000];
      {beat_q, held_beat_q, held_index_q} <= {beat_q + 1'b1, beat_q, index_i};
    end
    flush_q <= valid_i && &beat_q;
    write_q <= flush_q || (valid_i && beat_q != 0);
    {bank_q, index_q} <= {held_beat_q, zeroize_i ? zeroize_index_i : held_index_q};
    for (int i = 0; i < 2; i++) begin
      entries_q[0][i] <= s[2*i];
      entries_q[1][i] <= s[2*i+1] - s[2*i+2];
      entries_q[2][i] <= s[2*i+1] - s[2*i];
    end
    if (zeroize_i) beat_q <= '0;
  end

  generate
    genvar n;
    for (n = 0; n < 3; n++) begin : g_matrix
      assign word[n] = {Digits[entries_q[n][1]], Digits[entries_q[n][0]]};
    end
  endgenerate

  digits_t [63:0][2:0][1:0] banks;

  generate
    genvar bank;
    for (bank = 0; bank < 64; bank++) begin : g_bank
      saber_ram #(
          .Width   ($bits(word)),
          .AddrBits(2),
          .Style   ("distributed")
      ) u_ram (
          .clk_i,
          .write_i     (zeroize_i || (write_q && bank_q == bank)),
          .write_addr_i(index_q),
          .write_word_i(word),
          .read_addr_i (read_index_i),
          .read_word_o (banks[bank])
      );
    end
  endgenerate

  always_comb begin
    for (int row = 0; row < Rows; row++) begin
      for (int m = 0; m < 3; m++) begin
        {matrices_o[m].fours[row], matrices_o[m].ones[row]} = banks[row/2][m][row%2];
      end
    end
  end

endmodule
