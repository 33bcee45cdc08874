// The ECP5's PLL, as far as saber_ulx3s uses it. Synthesis takes only these ports and parameters.
// The model has no notion of time: it doubles the clock by giving a pulse at each edge.
module EHXPLLL #(
    parameter int CLKI_DIV     = 1,
    parameter int CLKFB_DIV    = 1,
    parameter int CLKOP_DIV    = 8,
    // verilator lint_off UNUSED
    parameter int CLKOP_CPHASE = 0,
    parameter     CLKOP_ENABLE = "ENABLED",
    parameter     FEEDBK_PATH  = "CLKOP"
) (
    input  logic CLKI,
    input  logic CLKFB,
    input  logic RST,
    input  logic STDBY,
    // verilator lint_on UNUSED
    output logic CLKOP,
    output logic LOCK
);

  localparam int OscillatorMHz = 25 * CLKFB_DIV / CLKI_DIV * CLKOP_DIV;

  generate
    if (CLKFB_DIV != 2 * CLKI_DIV || OscillatorMHz < 400 || OscillatorMHz > 800) begin : g_refused
      error_the_dividers_are_not_modelled u_error ();
    end
  endgenerate

  logic [6:0] age_q = '0;
  logic level_q = 1'b0;

  assign CLKOP = age_q >= 32 && CLKI != level_q;  // none at first, and then some before the lock
  assign LOCK = age_q[6];

  always_ff @(posedge CLKI) age_q <= age_q + 7'(!LOCK);
  always_ff @(posedge CLKOP) level_q <= !level_q;

endmodule
