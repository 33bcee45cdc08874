// A delay line without reset or enable: a wipe flushes it. A wide one is a small RAM, of which each
// word is read as it is overwritten; that takes half the LUTs of shift registers.
module saber_ntt_delay #(
    parameter int Width  = 1,
    parameter int Length = 1
) (
    input  logic             clk_i,
    // verilator lint_off UNUSEDSIGNAL
    input  logic [      5:0] phase_i,  // counts the cycles; a short line needs few bits or none
    // verilator lint_on UNUSEDSIGNAL
    input  logic [Width-1:0] value_i,
    output logic [Width-1:0] value_o
);

  generate
    if (Width > 1 && Length >= 4 && Length <= 64 && Length == 2 ** $clog2(Length)) begin : g_ram
      (* ram_style = "distributed" *)
      logic [Width-1:0] words[Length];
      logic [$clog2(Length)-1:0] addr;

      assign addr = phase_i[$clog2(Length)-1:0];
      assign value_o = words[addr];

      always_ff @(posedge clk_i) words[addr] <= value_i;
    end else begin : g_shift
      logic [Length-1:0][Width-1:0] line_q;

      assign value_o = line_q[Length-1];

      always_ff @(posedge clk_i) line_q <= (Length * Width)'({line_q, value_i});
    end
  endgenerate

endmodule
