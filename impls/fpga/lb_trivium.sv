// Trivium's keystream as little-endian words, one a clock.
module lb_trivium #(
    parameter int WIDTH = 32  // divides 1152, and is at most 64: no tap is below position 66
) (
    input logic        clk,
    input logic        rst,   // loads too, but does not run
    input logic        load,
    input logic [79:0] key,
    input logic [79:0] iv,

    output logic             out_valid,
    input  logic             out_ready,
    output logic [WIDTH-1:0] out_data,

    output logic active  // it is discarding the first 1152 bits
);
  localparam int WARM_UP = 1152 / WIDTH;
  localparam int COUNT_BITS = $clog2(WARM_UP + 1);

  // Position p of a register of n bits is bit n - p, so the WIDTH bits from there up are what
  // that position holds in the next WIDTH steps.
  logic [92:0] a_q;
  logic [83:0] b_q;
  logic [110:0] c_q;
  logic [COUNT_BITS-1:0] warm_up_q;

  wire [WIDTH-1:0] x = a_q[93-66+:WIDTH] ^ a_q[93-93+:WIDTH];
  wire [WIDTH-1:0] y = b_q[84-69+:WIDTH] ^ b_q[84-84+:WIDTH];
  wire [WIDTH-1:0] z = c_q[111-66+:WIDTH] ^ c_q[111-111+:WIDTH];

  always_ff @(posedge clk) begin
    if (rst || load) begin
      a_q <= {key, 13'b0};
      b_q <= {iv, 4'b0};
      c_q <= 111'b111;
      warm_up_q <= rst ? '0 : COUNT_BITS'(WARM_UP);
    end else if (active || out_ready) begin
      a_q <= {z ^ c_q[111-109+:WIDTH] & c_q[111-110+:WIDTH] ^ a_q[93-69+:WIDTH], a_q[92:WIDTH]};
      b_q <= {x ^ a_q[93-91+:WIDTH] & a_q[93-92+:WIDTH] ^ b_q[84-78+:WIDTH], b_q[83:WIDTH]};
      c_q <= {y ^ b_q[84-82+:WIDTH] & b_q[84-83+:WIDTH] ^ c_q[111-87+:WIDTH], c_q[110:WIDTH]};
      if (active) warm_up_q <= warm_up_q - 1'b1;
    end
  end

  assign active = warm_up_q != 0;
  assign out_valid = !active;
  assign out_data = x ^ y ^ z;
endmodule
