// A circular shift register of blocks. It has no reset, so that it fits shift-register LUTs: a wipe
// shifts zeros in. For a part without such LUTs, the blocks rest in a RAM and its address moves.
module saber_smop_ring #(
    parameter int Width = 104,
    parameter int Length = 32,
    parameter int Taps = 1,
    parameter bit InRam = 0
) (
    input  logic                       clk_i,
    // verilator lint_off UNUSEDSIGNAL
    input  logic                       zeroize_i,  // only the RAM needs these two
    input  saber_pkg::addr_t           zeroize_addr_i,
    // verilator lint_on UNUSEDSIGNAL
    input  logic                       shift_i,
    input  logic                       load_i,   // take block_i in place of the oldest block
    input  logic [Width-1:0]           block_i,
    output logic [ Taps-1:0][Width-1:0] taps_o   // the newest blocks, newest first
);

  localparam int Registers = InRam ? Taps : Length, AddrBits = $clog2(Length);

  logic [Registers-1:0][Width-1:0] ring_q;
  logic [Width-1:0] oldest, newest;

  assign newest = load_i ? block_i : oldest;
  assign taps_o = ring_q[Taps-1:0];

  always_ff @(posedge clk_i) begin
    if (shift_i) ring_q <= (Registers * Width)'({ring_q, newest});
  end

  generate
    if (InRam) begin : g_ram
      logic [AddrBits-1:0] addr_q, addr_d;

      assign addr_d = zeroize_i ? zeroize_addr_i[AddrBits-1:0] : addr_q + AddrBits'(shift_i);

      always_ff @(posedge clk_i) addr_q <= addr_d;

      saber_ram #(
          .Width   (Width),
          .AddrBits(AddrBits),
          .Style   ("distributed")
      ) u_ram (
          .clk_i,
          .write_i     (shift_i),
          .write_addr_i(addr_q),
          .write_word_i(newest),
          .read_addr_i (addr_d),
          .read_word_o (oldest)
      );
    end else begin : g_registers
      assign oldest = ring_q[Length-1];
    end
  endgenerate

endmodule
