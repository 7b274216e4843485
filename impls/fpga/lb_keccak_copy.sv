// A copy of one output block, read a word at a time while the next block is being computed.
module lb_keccak_copy (
    input  logic          clk,
    input  logic          clear,
    input  logic          load,
    input  logic [1343:0] block,
    input  logic [   5:0] position,  // below 42
    output logic [  31:0] word
);
  logic [1343:0] copy_q;

  always_ff @(posedge clk) begin
    if (clear) copy_q <= '0;
    else if (load) copy_q <= block;
  end

  assign word = copy_q[32*position+:32];
endmodule
