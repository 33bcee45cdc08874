// Binds the assertions to the coprocessor. Only simulation reads this file.

bind saber_multiplier saber_multiplier_rules #(
    .Lanes  (Lanes),
    .Overlap(saber_config_pkg::feeds_of(Config) == 2)
) u_rules (.*);

// The five channels of AXI4-Lite: three are the master's duty.
bind saber_coprocessor saber_stream_rules #(14) u_aw_rules (
    clk_i, rst_ni, s_axi_awvalid, s_axi_awready, s_axi_awaddr);
bind saber_coprocessor saber_stream_rules #(36) u_w_rules (
    clk_i, rst_ni, s_axi_wvalid, s_axi_wready, {s_axi_wstrb, s_axi_wdata});
bind saber_coprocessor saber_stream_rules #(2) u_b_rules (
    clk_i, rst_ni, s_axi_bvalid, s_axi_bready, s_axi_bresp);
bind saber_coprocessor saber_stream_rules #(14) u_ar_rules (
    clk_i, rst_ni, s_axi_arvalid, s_axi_arready, s_axi_araddr);
bind saber_coprocessor saber_stream_rules #(34) u_r_rules (
    clk_i, rst_ni, s_axi_rvalid, s_axi_rready, {s_axi_rresp, s_axi_rdata});
