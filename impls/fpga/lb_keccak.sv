// Keccak-f[1600] (FIPS 202), one round a clock. Every core has the very same one.
module lb_keccak (
    input  logic          clk,
    input  logic          clear,     // zeroes the state and stops a permutation
    input  logic          absorb,    // XORs `data` into 32-bit word `position`; not while busy
    input  logic [   5:0] position,
    input  logic [  31:0] data,
    input  logic          permute,   // may come with `absorb`; busy for the next 24 clocks
    output logic          busy,
    output logic [1343:0] block      // the first 168 bytes of the state
);
  // Section 3.2.2: rho's left rotation of each lane x + 5y.
  function automatic logic [149:0] rotations(input int steps);
    int x, y, previous;
    rotations = '0;
    x = 1;
    y = 0;
    for (int t = 0; t < steps; t++) begin
      rotations[6*(x+5*y)+:6] = 6'((t + 1) * (t + 2) / 2);
      previous = x;
      x = y;
      y = (2 * previous + 3 * y) % 5;
    end
  endfunction
  localparam logic [149:0] ROTATIONS = rotations(24);

  function automatic logic [63:0] rotate(input logic [63:0] lane, input logic [5:0] count);
    rotate = lane << count | lane >> (7'd64 - 7'(count));
  endfunction

  // Section 3.2.5: the register whose lowest bit gives the round constants, seven steps a round.
  function automatic logic [7:0] lfsr_after(input logic [7:0] lfsr, input int steps);
    lfsr_after = lfsr;
    for (int j = 0; j < 7; j++) begin
      if (j < steps) lfsr_after = lfsr_after << 1 ^ (lfsr_after[7] ? 8'h71 : 8'h00);
    end
  endfunction

  function automatic logic [1599:0] round(input logic [1599:0] a, input logic [7:0] lfsr);
    logic [ 319:0] parity;
    logic [1599:0] b;
    parity = a[0+:320] ^ a[320+:320] ^ a[640+:320] ^ a[960+:320] ^ a[1280+:320];
    for (int i = 0; i < 25; i++) begin  // theta, rho and pi
      b[64*(i/5+(2*i+3*(i/5))%5*5)+:64] = rotate(
          a[64*i+:64] ^ parity[64*((i+4)%5)+:64] ^ rotate(parity[64*((i+1)%5)+:64], 6'd1),
          ROTATIONS[6*i+:6]);
    end
    for (int i = 0; i < 25; i++) begin  // chi
      round[64*i+:64] = b[64*i+:64] ^ ~b[64*(i/5*5+(i+1)%5)+:64] & b[64*(i/5*5+(i+2)%5)+:64];
    end
    for (int j = 0; j < 7; j++) begin  // iota
      round[2**j-1] = round[2**j-1] ^ 1'(lfsr_after(lfsr, j));
    end
  endfunction

  logic [1599:0] state_q;
  logic [   7:0] lfsr_q;
  logic [   4:0] round_q;
  logic          busy_q;

  always_ff @(posedge clk) begin
    if (clear) state_q <= '0;
    else if (busy_q) state_q <= round(state_q, lfsr_q);
    else if (absorb) begin
      for (int i = 0; i < 42; i++) begin
        if (position == 6'(i)) state_q[32*i+:32] <= state_q[32*i+:32] ^ data;
      end
    end
    lfsr_q  <= busy_q ? lfsr_after(lfsr_q, 7) : 8'd1;
    round_q <= busy_q ? round_q + 5'd1 : 5'd0;
    busy_q  <= !clear && (busy_q ? round_q != 5'd23 : permute);
  end

  assign busy  = busy_q;
  assign block = state_q[1343:0];
endmodule
