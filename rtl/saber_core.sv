// The Saber coprocessor, with the ports of its optional DMA master.
module saber_core
  import saber_pkg::*, saber_config_pkg::*;
#(
    parameter name_t Config = "smop8",
    parameter bit    Dma    = 0
) (
    input  logic clk_i,
    input  logic rst_ni,  // synchronous
    output logic irq_o,

    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [13:0] s_axi_awaddr,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    input  logic [13:0] s_axi_araddr,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,

    output logic        m_axi_awvalid,
    input  logic        m_axi_awready,
    output logic [31:0] m_axi_awaddr,
    output logic        m_axi_wvalid,
    input  logic        m_axi_wready,
    output logic [31:0] m_axi_wdata,
    output logic [ 3:0] m_axi_wstrb,
    input  logic        m_axi_bvalid,
    output logic        m_axi_bready,
    input  logic [ 1:0] m_axi_bresp,
    output logic        m_axi_arvalid,
    input  logic        m_axi_arready,
    output logic [31:0] m_axi_araddr,
    input  logic        m_axi_rvalid,
    output logic        m_axi_rready,
    input  logic [31:0] m_axi_rdata,
    input  logic [ 1:0] m_axi_rresp
);

  localparam int Lanes = lanes_of(Config);
  localparam int QueueBits = no_lut_ram_of(Config) != 0 ? 0 : 4;

  logic   zeroize, launch, finished, illegal, bad_key;
  addr_t  zeroize_addr;
  level_e level;
  logic [1:0] routine;

  logic program_write, host_read, host_write, host_arrive;
  logic [6:0] program_addr;
  logic [31:0] program_word, host_word;
  addr_t host_addr;
  logic [7:0] host_strobes;
  word_t read_word;

  saber_host #(
      .Config(Config),
      .Dma   (Dma)
  ) u_host (
      .*,
      .zeroize_o      (zeroize),
      .zeroize_addr_o (zeroize_addr),
      .launch_o       (launch),
      .routine_o      (routine),
      .level_o        (level),
      .finished_i     (finished),
      .illegal_i      (illegal),
      .bad_key_i      (bad_key),
      .program_write_o(program_write),
      .program_addr_o (program_addr),
      .program_word_o (program_word),
      .read_o         (host_read),
      .write_o        (host_write),
      .addr_o         (host_addr),
      .strobes_o      (host_strobes),
      .word_o         (host_word),
      .arrive_i       (host_arrive),
      .word_i         (read_word)
  );

  instr_t instr;
  engines_t start, ready, idle;
  logic feed_idle, multiplier_idle;

  assign idle.feed = feed_idle && multiplier_idle;

  saber_sequencer u_sequencer (
      .clk_i,
      .zeroize_i      (zeroize),
      .launch_i       (launch),
      .routine_i      (routine),
      .level_i        (level),
      .finished_o     (finished),
      .illegal_o      (illegal),
      .program_write_i(program_write),
      .program_addr_i (program_addr),
      .program_word_i (program_word),
      .instr_o        (instr),
      .start_o        (start),
      .ready_i        (ready),
      .idle_i         (idle)
  );

  request_t hash_read, feed_read, pack_read, hash_write, pack_write;
  reply_t hash_reply, feed_reply, pack_reply;
  logic hash_written, pack_writing, pack_void, pack_verify, verify_arrive;
  word_t hash_word, pack_word;

  saber_memory #(
      .Banks(wipe_cycles_of(Config) < 1024 ? 2 : 1)
  ) u_memory (
      .clk_i,
      .zeroize_i      (zeroize),
      .zeroize_addr_i (zeroize_addr),
      .blank_i        (bad_key),
      .word_o         (read_word),
      .host_read_i    (host_read),
      .host_write_i   (host_write),
      .host_addr_i    (host_addr),
      .host_strobes_i (host_strobes),
      .host_word_i    (host_word),
      .host_arrive_o  (host_arrive),
      .hash_read_i    (hash_read),
      .hash_reply_o   (hash_reply),
      .hash_write_i   (hash_write),
      .hash_word_i    (hash_word),
      .hash_written_o (hash_written),
      .feed_read_i    (feed_read),
      .feed_reply_o   (feed_reply),
      .pack_read_i    (pack_read),
      .pack_reply_o   (pack_reply),
      .pack_write_i   (pack_write),
      .pack_word_i    (pack_word),
      .pack_void_i    (pack_void),
      .pack_busy_i    (pack_writing),
      .pack_verify_i  (pack_verify),
      .verify_arrive_o(verify_arrive)
  );

  logic xof_valid, xof_ready, xof_wanted;

  // A new hash must not take the sponge from a polynomial that is still being squeezed.
  assign ready.hash = idle.hash && !xof_wanted;
  assign ready.pack = idle.pack;

  saber_hash #(
      .Buffered (hash_buffers_of(Config) != 0),
      .Serial   (serial_hash_of(Config) != 0),
      .QueueBits(QueueBits)
  ) u_hash (
      .clk_i,
      .zeroize_i     (zeroize),
      .zeroize_addr_i(zeroize_addr),
      .start_i       (start.hash),
      .instr_i       (instr),
      .idle_o        (idle.hash),
      .read_o        (hash_read),
      .reply_i       (hash_reply),
      .word_i        (read_word),
      .write_o       (hash_write),
      .written_i     (hash_written),
      .word_o        (hash_word),
      .xof_valid_o   (xof_valid),
      .xof_ready_i   (xof_ready)
  );

  logic secret_valid, secret_ready, keep_valid, keep_ready;
  logic public_valid, public_ready, result_valid, result_ready;
  secret_t [Lanes-1:0] secret;
  logic [1:0] secret_index;
  coeff_t [Lanes-1:0] coefficients, result;
  tag_t tag;

  saber_feeds #(
      .Lanes    (Lanes),
      .Feeds    (feeds_of(Config)),
      .QueueBits(QueueBits)
  ) u_feed (
      .clk_i,
      .zeroize_i     (zeroize),
      .zeroize_addr_i(zeroize_addr),
      .level_i       (level),
      .start_i       (start.feed),
      .instr_i       (instr),
      .ready_o       (ready.feed),
      .idle_o        (feed_idle),
      .finished_i    (finished),
      .bad_key_o     (bad_key),
      .read_o        (feed_read),
      .reply_i       (feed_reply),
      .word_i        (read_word),
      .xof_wanted_o  (xof_wanted),
      .xof_valid_i   (xof_valid),
      .xof_ready_o   (xof_ready),
      .xof_word_i    (hash_word),
      .secret_valid_o(secret_valid),
      .secret_ready_i(secret_ready),
      .keep_valid_o  (keep_valid),
      .keep_ready_i  (keep_ready),
      .secret_o      (secret),
      .secret_index_o(secret_index),
      .public_valid_o(public_valid),
      .public_ready_i(public_ready),
      .public_o      (coefficients),
      .tag_o         (tag)
  );

  saber_multiplier #(
      .Config(Config)
  ) u_multiplier (
      .clk_i,
      .zeroize_i     (zeroize),
      .zeroize_addr_i(zeroize_addr),
      .idle_o        (multiplier_idle),
      .secret_valid_i(secret_valid),
      .secret_ready_o(secret_ready),
      .secret_i      (secret),
      .secret_index_i(secret_index),
      .public_valid_i(public_valid),
      .public_ready_o(public_ready),
      .public_i      (coefficients),
      .public_tag_i  (tag),
      .result_valid_o(result_valid),
      .result_ready_i(result_ready),
      .result_o      (result)
  );

  saber_pack #(
      .Lanes    (Lanes),
      .QueueBits(QueueBits)
  ) u_pack (
      .clk_i,
      .zeroize_i      (zeroize),
      .zeroize_addr_i (zeroize_addr),
      .launch_i       (launch),
      .level_i        (level),
      .start_i        (start.pack),
      .instr_i        (instr),
      .idle_o         (idle.pack),
      .result_valid_i (result_valid),
      .result_ready_o (result_ready),
      .result_i       (result),
      .secret_valid_i (keep_valid),
      .secret_ready_o (keep_ready),
      .secret_i       (secret),
      .read_o         (pack_read),
      .reply_i        (pack_reply),
      .word_i         (read_word),
      .write_o        (pack_write),
      .word_o         (pack_word),
      .writing_o      (pack_writing),
      .void_o         (pack_void),
      .verify_o       (pack_verify),
      .verify_arrive_i(verify_arrive)
  );

endmodule
