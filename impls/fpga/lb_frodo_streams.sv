// The symmetric part: the hash, and Gen, which expands a 16-byte seed into rows of N entries.
//
// With SHAKE or cSHAKE, Gen borrows the hash's sponge from the arrival of a seed until the next
// hash begins. With Trivium, two generators take turns: one warms up while the other is read.
module lb_frodo_streams #(
    parameter int N = 640,
    parameter bit ROUND1 = 0,
    parameter bit TRIVIUM = 0,
    parameter int WIDTH = 32
) (
    input logic clk,
    input logic rst,

    input logic        setup,   // the first clock of a step
    input logic [31:0] flags,
    input logic [ 7:0] domain,

    input  logic             in_valid,
    output logic             in_ready,
    input  logic [WIDTH-1:0] in_data,
    input  logic             in_last,   // of the step

    output logic             out_valid,
    input  logic             out_ready,  // only when valid
    output logic [WIDTH-1:0] out_data,

    output logic active
);
  `include "lb_frodo_step.svh"

  localparam int ROW_WORDS = 16 * N / WIDTH, SEED_WORDS = 128 / WIDTH;

  wire erase = rst || `LB_HAS(FINISH);
  wire begin_hash = setup && `LB_HAS(FIRST);

  logic [127:0] seed_q;
  logic [9:0] column_q, row_q;  // the word being read, and the next row to begin
  logic seeded_q, endless_q;
  logic begin_row;

  wire seeding = in_valid && `LB_HAS(TO_SEED);
  wire row_read = out_ready && `LB_HAS(FROM_ROWS);
  wire row_end = row_read && !endless_q && column_q == 10'(ROW_WORDS - 1);

  always_ff @(posedge clk) begin
    if (erase) seed_q <= '0;
    else if (seeding) seed_q <= {in_data, seed_q[127:WIDTH]};
    if (seeding) endless_q <= `LB_HAS(ENDLESS);
    seeded_q <= !erase && seeding && in_last;

    if (seeding || row_end) column_q <= '0;
    else if (row_read) column_q <= column_q + 10'd1;
    if (seeding || erase) row_q <= '0;
    else if (begin_row) row_q <= row_q + 10'd1;
  end

  // Gen's side of the sponge.
  logic borrowed, seed_last, sponge_ready, sponge_valid, sponge_active;
  logic [WIDTH-1:0] seed_word, sponge_data;
  /* verilator lint_off UNUSEDSIGNAL */
  logic next_block;  // Trivium has no use for it
  /* verilator lint_on UNUSEDSIGNAL */
  wire row_start = !TRIVIUM && begin_row && !begin_hash;

  lb_sponge #(.WIDTH(WIDTH), .CSHAKE(ROUND1), .BUFFERED(!TRIVIUM)) sponge (
      .clk(clk), .rst(erase),
      .start(begin_hash || row_start),
      .strength_128(N == 640 || row_start),
      .domain(!row_start ? 16'(domain) : ROUND1 ? 16'(row_q) + 16'd256 : 16'(row_q)),
      .prefix_bytes(row_start ? 2'd2 : 2'(domain != 0)),
      .in_valid(borrowed || in_valid && `LB_HAS(TO_HASH)), .in_ready(sponge_ready),
      .in_data(borrowed ? seed_word : in_data),
      .in_last(borrowed ? seed_last : in_last && `LB_HAS(LAST)),
      .out_valid(sponge_valid), .out_ready(out_ready && (borrowed || `LB_HAS(FROM_HASH))),
      .out_data(sponge_data),
      .next_block(next_block), .skip(borrowed && row_end),
      .discard(begin_hash || !TRIVIUM && seeded_q),
      .active(sponge_active)
  );
  assign in_ready = sponge_ready || !`LB_HAS(TO_HASH);

  if (TRIVIUM) begin : trivium
    logic [1:0] valid, warming;
    logic [2*WIDTH-1:0] data;
    logic second_row_q, turn_q;

    always_ff @(posedge clk) begin
      second_row_q <= !erase && seeded_q;
      turn_q <= !seeded_q && turn_q != row_end;
    end

    for (genvar i = 0; i < 2; i++) begin : generators
      lb_trivium #(.WIDTH(WIDTH)) generator (
          .clk(clk), .rst(erase), .load(begin_row && row_q[0] == 1'(i)),
          .key(seed_q[79:0]), .iv(80'({row_q, seed_q[127:80]})),
          .out_valid(valid[i]), .out_ready(row_read && turn_q == 1'(i)),
          .out_data(data[WIDTH*i+:WIDTH]),
          .active(warming[i])
      );
    end

    assign begin_row = seeded_q || second_row_q || row_end;
    assign {borrowed, seed_last, seed_word} = '0;
    assign out_valid = `LB_HAS(FROM_ROWS) ? valid[turn_q] : sponge_valid;
    assign out_data = `LB_HAS(FROM_ROWS) ? data[WIDTH*turn_q+:WIDTH] : sponge_data;
    assign active = sponge_active || |warming;
  end else begin : keccak
    localparam int ROW_BLOCKS = (2 * N + 167) / 168;
    logic [$clog2(SEED_WORDS)-1:0] word_q;
    logic [3:0] block_q;
    logic borrowed_q;

    always_ff @(posedge clk) begin
      borrowed_q <= !erase && !begin_hash && (borrowed_q || seeded_q);
      if (begin_row) begin
        word_q  <= '0;
        block_q <= '0;
      end else begin
        if (sponge_ready) word_q <= word_q + 1'b1;
        if (next_block) block_q <= block_q + 4'd1;
      end
    end

    // The next row is begun as soon as this one's last block has been copied out of the state.
    assign begin_row = seeded_q || borrowed_q && next_block && block_q == 4'(ROW_BLOCKS - 1);
    assign {borrowed, seed_last, seed_word} = {borrowed_q, &word_q, seed_q[WIDTH*word_q+:WIDTH]};
    assign {out_valid, out_data, active} = {sponge_valid, sponge_data, sponge_active};
  end
endmodule
