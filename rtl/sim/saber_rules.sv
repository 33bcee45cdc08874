// Binds the assertions to the coprocessor. Only simulation reads this file.

bind saber_multiplier saber_multiplier_rules #(
    .Lanes  (Lanes),
    .Overlap(saber_config_pkg::feeds_of(Config) == 2)
) u_rules (.*);

bind saber_core saber_axi_rules #(14) u_port_rules (
    clk_i, rst_ni,
    s_axi_awvalid, s_axi_awready, s_axi_awaddr,
    s_axi_wvalid, s_axi_wready, s_axi_wdata, s_axi_wstrb,
    s_axi_bvalid, s_axi_bready, s_axi_bresp,
    s_axi_arvalid, s_axi_arready, s_axi_araddr,
    s_axi_rvalid, s_axi_rready, s_axi_rdata, s_axi_rresp
);

bind saber_core saber_axi_rules #(32) u_dma_rules (
    clk_i, rst_ni,
    m_axi_awvalid, m_axi_awready, m_axi_awaddr,
    m_axi_wvalid, m_axi_wready, m_axi_wdata, m_axi_wstrb,
    m_axi_bvalid, m_axi_bready, m_axi_bresp,
    m_axi_arvalid, m_axi_arready, m_axi_araddr,
    m_axi_rvalid, m_axi_rready, m_axi_rdata, m_axi_rresp
);
