// A RAM with one write port and one registered read port. What a read of the address that is
// being written gives is undefined.
module saber_ram #(
    parameter int Width = 64,
    parameter int AddrBits = 10,
    parameter int Strobes = 1,  // equal slices of a word that can be written apart
    // verilator lint_off UNUSEDPARAM
    parameter Style = "block"  // or "distributed"; only an attribute reads it
    // verilator lint_on UNUSEDPARAM
) (
    input  logic                clk_i,
    input  logic [ Strobes-1:0] write_i,
    input  logic [AddrBits-1:0] write_addr_i,
    input  logic [   Width-1:0] write_word_i,
    input  logic [AddrBits-1:0] read_addr_i,
    output logic [   Width-1:0] read_word_o
);

  localparam int Slice = Width / Strobes;

  (* ram_style = Style, no_rw_check *)
  logic [Width-1:0] words[2**AddrBits];

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Strobes; i++) begin
      if (write_i[i]) words[write_addr_i][Slice*i+:Slice] <= write_word_i[Slice*i+:Slice];
    end
    read_word_o <= words[read_addr_i];
  end

endmodule
