// SHAKE or cSHAKE (FIPS 202, SP 800-185) on streams of little-endian words.
module lb_sponge #(
    parameter int WIDTH = 32,  // 16 or 32
    parameter bit CSHAKE = 0,
    // Copy each output block, and permute while it is read. Otherwise only 48 bytes can be read.
    parameter bit BUFFERED = 1
) (
    input logic clk,
    input logic rst,  // also erases the state and the copy

    // Begins a message. What is left of the last output block can still be read.
    input logic        start,
    input logic        strength_128,  // otherwise 256
    input logic [15:0] domain,        // cSHAKE's customisation string, or
    input logic [ 1:0] prefix_bytes,  // how many of its bytes come before SHAKE's message

    input  logic             in_valid,
    output logic             in_ready,
    input  logic [WIDTH-1:0] in_data,
    input  logic             in_last,

    output logic             out_valid,
    input  logic             out_ready,
    output logic [WIDTH-1:0] out_data,
    output logic             next_block,  // an output block becomes readable on this clock
    input  logic             skip,        // goes on to the next block
    input  logic             discard,     // with `start`: nothing of the old output is wanted

    output logic active
);
  localparam logic [2:0] HEADER = 0, ABSORB = 1, SUFFIX = 2, PAD = 3, SQUEEZE = 4;

  logic [2:0] phase_q;
  logic [6:0] position_q, read_q;
  logic [15:0] carry_q;  // the domain, then the end of the last word, which a prefix displaced
  logic [1:0] skew_q;
  logic strength_128_q, readable_q;

  logic busy;
  /* verilator lint_off UNUSEDSIGNAL */
  logic [1343:0] block;  // without the copy, only its start is read
  /* verilator lint_on UNUSEDSIGNAL */

  wire [7:0] rate = strength_128_q ? 8'd168 : 8'd136;
  wire [6:0] block_end = strength_128_q ? 7'(168 * 8 / WIDTH - 1) : 7'(136 * 8 / WIDTH - 1);

  // cSHAKE's first block is this header and zeros. SHAKE's is a prefix that fills a whole word.
  wire [63:0] header = CSHAKE ? {carry_q, 32'h1001_0001, rate, 8'h01} : 64'(carry_q);
  wire header_end = !CSHAKE || position_q == 7'(64 / WIDTH - 1);
  wire whole_prefix = WIDTH == 16 && prefix_bytes == 2;

  wire [WIDTH-1:0] message = phase_q == ABSORB ? in_data : CSHAKE ? 'h04 : 'h1F;
  wire [WIDTH-1:0] skewed = skew_q == 0 ? message
                          : skew_q == 1 ? WIDTH'({message, carry_q[15:8]})
                          : WIDTH'({message, carry_q});
  wire [WIDTH-1:0] word = phase_q == HEADER ? header[WIDTH*position_q[$clog2(64/WIDTH)-1:0]+:WIDTH]
                        : phase_q == PAD ? WIDTH'(1) << (WIDTH - 1) : skewed;

  wire absorb = !busy && (phase_q == ABSORB ? in_valid : phase_q != SQUEEZE);
  wire full = phase_q == HEADER ? CSHAKE && header_end
            : phase_q != SUFFIX && position_q == block_end;
  wire spent = !readable_q || skip || out_ready && read_q == block_end;

  assign in_ready = !busy && phase_q == ABSORB;
  assign out_valid = readable_q;
  assign next_block = !busy && phase_q == SQUEEZE && spent;
  assign active = busy || absorb || next_block;

  lb_keccak keccak (
      .clk(clk),
      .clear(rst || start),
      .absorb(absorb),
      .position(WIDTH == 32 ? position_q[5:0] : position_q[6:1]),
      .data(WIDTH == 16 && position_q[0] ? 32'(word) << 16 : 32'(word)),
      .permute(absorb && full || BUFFERED && next_block),
      .busy(busy),
      .block(block)
  );

  always_ff @(posedge clk) begin
    if (rst || start) begin
      phase_q <= !rst && (CSHAKE || whole_prefix) ? HEADER : ABSORB;
      position_q <= '0;
      strength_128_q <= strength_128;
      carry_q <= !CSHAKE && prefix_bytes == 1 ? domain << 8 : domain;
      skew_q <= CSHAKE || whole_prefix ? 2'd0 : prefix_bytes;
    end else if (absorb) begin
      position_q <= phase_q == SUFFIX ? block_end : full ? 7'd0 : position_q + 7'd1;
      if (phase_q == ABSORB) carry_q <= in_data[WIDTH-1-:16];
      if (phase_q == HEADER ? header_end : phase_q != ABSORB || in_last) phase_q <= phase_q + 3'd1;
    end

    readable_q <= !rst && !discard && (next_block || !spent);
    if (spent) read_q <= '0;
    else if (out_ready) read_q <= read_q + 7'd1;
  end

  logic [31:0] out_word;
  wire  [ 5:0] read_position = WIDTH == 32 ? read_q[5:0] : read_q[6:1];
  assign out_data = WIDTH'(WIDTH == 16 && read_q[0] ? out_word >> 16 : out_word);

  if (BUFFERED) begin : buffered
    lb_keccak_copy copy (
        .clk(clk), .clear(rst), .load(next_block), .block(block),
        .position(read_position), .word(out_word)
    );
  end else begin : direct
    always_comb begin
      out_word = '0;
      for (int i = 0; i < 12; i++) begin
        if (read_position == 6'(i)) out_word = block[32*i+:32];
      end
    end
  end
endmodule
