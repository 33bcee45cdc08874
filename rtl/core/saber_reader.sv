// Fetches a run of words into a queue, and asks only for words that the queue has room for.
module saber_reader
  import saber_pkg::*;
#(
    parameter int QueueBits = 4
) (
    input logic  clk_i,
    input logic  zeroize_i,
    // verilator lint_off UNUSEDSIGNAL
    input addr_t zeroize_addr_i,  // the queue needs only the low bits
    // verilator lint_on UNUSEDSIGNAL

    input  logic        start_i,
    input  addr_t       addr_i,
    input  logic  [7:0] words_i,  // 0 stands for 256
    output logic        fetching_o,  // words are still to be asked for
    output logic        idle_o,  // and none is on its way or in the queue

    output request_t read_o,
    input  reply_t   reply_i,
    input  word_t    word_i,

    output logic  valid_o,
    input  logic  ready_i,
    output word_t word_o
);

  addr_t addr_q;
  logic [7:0] words_q;
  logic [QueueBits:0] owed_q;  // granted, and not yet taken from the queue
  logic [QueueBits:0] head_q, tail_q;
  logic take, owes_q;

  assign take = valid_o && ready_i;
  assign read_o = '{valid: fetching_o && !owed_q[QueueBits], addr: addr_q};
  assign idle_o = !fetching_o && !owes_q;

  generate
    if (QueueBits == 0) begin : g_register
      always_ff @(posedge clk_i) if (reply_i.arrive || zeroize_i) word_o <= word_i;
    end else begin : g_queue
      (* ram_style = "distributed" *)
      word_t queue[2**QueueBits];

      assign word_o = queue[head_q[QueueBits-1:0]];

      always_ff @(posedge clk_i) begin
        if (reply_i.arrive || zeroize_i) queue[tail_q[QueueBits-1:0]] <= word_i;
      end
    end
  endgenerate

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      {fetching_o, addr_q, words_q} <= {1'b1, addr_i, words_i};
    end else if (reply_i.grant) begin
      {fetching_o, addr_q, words_q} <= {words_q != 1, addr_q + 1'b1, words_q - 1'b1};
    end
    // The handshakes come late in the cycle, so they only select.
    if (reply_i.grant != take) begin
      {owes_q, owed_q} <= take ? {owed_q != 1, owed_q - 1'b1} : {1'b1, owed_q + 1'b1};
    end
    valid_o <= reply_i.arrive || (take ? head_q + 1'b1 != tail_q : valid_o);
    if (take) head_q <= head_q + 1'b1;
    if (reply_i.arrive) tail_q <= tail_q + 1'b1;
    if (zeroize_i) begin
      {fetching_o, addr_q, words_q, owes_q, owed_q, head_q, valid_o} <= '0;
      tail_q <= zeroize_addr_i[QueueBits:0];
    end
  end

endmodule
