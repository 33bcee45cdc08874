// The data memory, 1,024 words of 64 bits, and the arbiters of its two ports. The host asks only
// while the engines rest. Among these, the pack engine always wins, so its pipeline never stalls.
module saber_memory
  import saber_pkg::*;
#(
    parameter int Banks = 1  // 1 or 2. A wipe clears a word of each in a cycle.
) (
    input  logic  clk_i,
    input  logic  zeroize_i,
    input  addr_t zeroize_addr_i,
    input  logic  blank_i,  // write zeros in place of the data
    output word_t word_o,  // the read bus

    input  logic         host_read_i,
    input  logic         host_write_i,
    input  addr_t        host_addr_i,
    input  logic  [ 7:0] host_strobes_i,
    input  logic  [31:0] host_word_i,
    output logic         host_arrive_o,

    input  request_t hash_read_i,
    output reply_t   hash_reply_o,
    input  request_t hash_write_i,
    input  word_t    hash_word_i,
    output logic     hash_written_o,

    input  request_t feed_read_i,
    output reply_t   feed_reply_o,

    input  request_t pack_read_i,
    output reply_t   pack_reply_o,
    input  request_t pack_write_i,
    input  word_t    pack_word_i,
    input  logic     pack_void_i,
    input  logic     pack_busy_i,
    input  logic     pack_verify_i,  // read at the address of pack_write_i
    output logic     verify_arrive_o
);

  typedef struct packed {logic host, verify, pack, feed, hash;} readers_t;

  readers_t grant;
  readers_t [2:0] granted_q;
  addr_t read_addr_q, write_addr_q;
  logic [7:0] write_q;
  word_t write_word_q, read_word;

  // The hash engine may follow the pack engine through a buffer, but not overtake it.
  logic overtakes;
  assign overtakes = pack_busy_i && hash_read_i.addr == pack_write_i.addr;

  logic engine_writes;
  assign engine_writes = pack_write_i.valid ? !pack_void_i : hash_write_i.valid;

  assign grant.host = host_read_i;
  assign grant.verify = pack_verify_i;
  assign grant.pack = pack_read_i.valid && !pack_verify_i;
  assign grant.feed = feed_read_i.valid && !pack_verify_i && !pack_read_i.valid;
  assign grant.hash = hash_read_i.valid && !pack_verify_i && !pack_read_i.valid &&
      !feed_read_i.valid && !overtakes;

  assign pack_reply_o = '{grant: grant.pack, arrive: granted_q[2].pack};
  assign feed_reply_o = '{grant: grant.feed, arrive: granted_q[2].feed};
  assign hash_reply_o = '{grant: grant.hash, arrive: granted_q[2].hash};
  assign verify_arrive_o = granted_q[2].verify;
  assign host_arrive_o = granted_q[2].host;
  assign hash_written_o = hash_write_i.valid && !pack_write_i.valid;

  always_ff @(posedge clk_i) begin
    if (host_read_i) read_addr_q <= host_addr_i;
    else if (pack_verify_i) read_addr_q <= pack_write_i.addr;
    else if (pack_read_i.valid) read_addr_q <= pack_read_i.addr;
    else if (feed_read_i.valid) read_addr_q <= feed_read_i.addr;
    else read_addr_q <= hash_read_i.addr;
    granted_q <= zeroize_i ? '0 : {granted_q[1:0], grant};
    word_o <= zeroize_i ? '0 : read_word;
  end

  always_ff @(posedge clk_i) begin
    if (host_write_i) {write_addr_q, write_word_q} <= {host_addr_i, {2{host_word_i}}};
    else if (pack_write_i.valid) {write_addr_q, write_word_q} <= {pack_write_i.addr, pack_word_i};
    else {write_addr_q, write_word_q} <= {hash_write_i.addr, hash_word_i};
    write_q <= host_write_i ? host_strobes_i : {8{engine_writes}};
    if (zeroize_i) {write_q, write_addr_q} <= {8'hff, zeroize_addr_i};
    if (zeroize_i || blank_i) write_word_q <= '0;
  end

  saber_banks #(
      .Banks(Banks)
  ) u_ram (
      .clk_i,
      .zeroize_i,
      .write_i     (write_q),
      .write_addr_i(write_addr_q),
      .write_word_i(write_word_q),
      .read_addr_i (read_addr_q),
      .read_word_o (read_word)
  );

endmodule
