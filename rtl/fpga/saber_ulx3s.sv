// The SoC on the ULX3S. ulx3s.lpf has the pins. See docs/fpga.md.
module saber_ulx3s #(
    parameter saber_config_pkg::name_t Config = "smop8",
    parameter                          Image  = ""        // the RAM's words, for $readmemh
) (
    input  logic clk_i,        // 25 MHz
    input  logic button_i,     // resets while it is held
    input  logic uart_rx_i,
    output logic uart_tx_o,
    output logic led_o,        // lit once the SoC runs
    output logic wifi_gpio0_o
);

  // The PLL's oscillator runs at 600 MHz, in the middle of its range.
  localparam int Multiplier = 2, Divider = 12;
  localparam int Hertz = Multiplier * 25_000_000, Baud = 115_200;

  logic clk, locked, tx;

  // verilator lint_off PINMISSING
  // The other ports serve features that are off.
  (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
  EHXPLLL #(
      .CLKI_DIV    (1),
      .CLKFB_DIV   (Multiplier),
      .CLKOP_DIV   (Divider),
      .CLKOP_CPHASE(Divider / 2 - 1),
      .CLKOP_ENABLE("ENABLED"),
      .FEEDBK_PATH ("CLKOP")
  ) u_pll (
      .CLKI (clk_i),
      .CLKFB(clk),
      .RST  (1'b0),
      .STDBY(1'b0),
      .CLKOP(clk),
      .LOCK (locked)
  );
  // verilator lint_on PINMISSING

  // Loading the FPGA clears these. Two bits synchronise, and the rest stretch the reset.
  logic [7:0] released_q = '0;
  logic rst_n = 1'b0;

  always_ff @(posedge clk) begin
    released_q <= {released_q[6:0], locked && !button_i};
    rst_n <= &released_q[7:1];
  end

  // verilator lint_off PINCONNECTEMPTY
  // The host waits for each reply, and the firmware keeps up with a request, so RTS has no use.
  saber_soc #(
      .Config      (Config),
      .ClocksPerBit(Hertz / Baud),
      .Image       (Image),
      .Dma         (1'b1)
  ) u_soc (
      .clk_i      (clk),
      .rst_ni     (rst_n),
      .uart_rx_i,
      .uart_tx_o  (tx),
      .uart_rts_no()
  );
  // verilator lint_on PINCONNECTEMPTY

  assign uart_tx_o = tx || !rst_n;  // idle from the start, before the PLL gives a clock
  assign led_o = rst_n;
  assign wifi_gpio0_o = 1'b1;  // or the board's ESP32 may restart the FPGA

endmodule
