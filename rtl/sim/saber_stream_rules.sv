// The rule of every valid/ready stream: a beat stands, unchanged, until it is taken.
module saber_stream_rules #(
    parameter int Width = 1
) (
    input logic             clk_i,
    input logic             enable_i,
    input logic             valid_i,
    input logic             ready_i,
    input logic [Width-1:0] beat_i
);

  logic waiting_q = 1'b0;
  logic [Width-1:0] beat_q;

  always_ff @(posedge clk_i) begin
    {waiting_q, beat_q} <= {enable_i && valid_i && !ready_i, beat_i};
    if (enable_i && waiting_q) begin
      assert (valid_i) else $error("a beat was withdrawn before it was taken");
      assert (!valid_i || beat_i === beat_q) else $error("a beat changed while it waited");
    end
  end

endmodule
