// The two matrices that a core holds, each with 8 rows, and the multipliers between them: the
// secret (S transposed, or S') and the sums (E, then B transposed, or E', then B').
//
// Row k of column j has the index 8j + k, and a memory word holds MULTIPLIERS neighbouring indices.
// So one entry of A meets a whole column, and A is generated once, however many multipliers run.
module lb_frodo_matrix #(
    parameter int N = 640,
    parameter int MULTIPLIERS = 16,
    parameter int ENTRIES = 2,
    parameter int SECRET_BITS = 16,
    parameter int SHARES = 1
) (
    input logic clk,
    input logic rst,

    input logic        setup,  // the first clock of a step
    input logic [31:0] flags,

    input  logic                  in_valid,
    output logic                  in_ready,
    input  logic [16*ENTRIES-1:0] in_data,

    output logic                  out_valid,
    input  logic                  out_ready,
    output logic [16*ENTRIES-1:0] out_data,

    output logic busy
);
  `include "lb_frodo_step.svh"

  localparam int SECRET_SIZE = 8 * N * SHARES, SUMS_SIZE = 8 * N + 64;
  localparam int WIPE_SIZE = SHARES > 1 ? SECRET_SIZE : SUMS_SIZE;
  localparam int FIELD_BITS = $clog2(MULTIPLIERS);
  localparam int SECRET_ADDRESS_BITS = $clog2(SECRET_SIZE / MULTIPLIERS);
  localparam int SUMS_ADDRESS_BITS = $clog2(SUMS_SIZE / MULTIPLIERS);

  wire multiplying = `LB_HAS(TO_AS | TO_SA);
  wire reading = `LB_HAS(FROM_SUMS | FROM_SECRET);

  // The walk: `along_q` is an index that runs along row `row_q` of the stream. A tall matrix, and
  // the wipe, take the indices in order, as if in one row.
  logic [13:0] along_q;
  logic [9:0] row_q;
  logic [3:0] field_q;
  logic wiping_q, out_valid_q;

  wire read = !setup && reading && (!out_valid_q || out_ready);
  wire stride_whole = multiplying || `LB_HAS(WIPE);
  wire [13:0] along = along_q + (stride_whole ? 14'(MULTIPLIERS)
                                 : `LB_HAS(TALL) ? 14'(ENTRIES) : 14'(8 * ENTRIES));
  wire row_end = !`LB_HAS(TALL | WIPE)
                 && along == (`LB_HAS(CORNER) && !`LB_HAS(TO_AS) ? 14'd64 : 14'(8 * N));

  // In a product one matrix is walked along, and the other stays at the column of A's row.
  wire [13:0] walked = multiplying ? along_q : along_q | 14'(row_q[2:0]);
  wire [13:0] held = 14'({row_q, along_q[2:0]});
  wire [13:0] sums_index = (`LB_HAS(TO_AS) ? held : walked) + (`LB_HAS(CORNER) ? 14'(8 * N) : '0);
  wire [13:0] secret_index = (`LB_HAS(TO_SA) ? held : walked) + (`LB_HAS(SHARE) ? 14'(8 * N) : '0);
  wire [SUMS_ADDRESS_BITS-1:0] sums_address = SUMS_ADDRESS_BITS'(sums_index >> FIELD_BITS);
  wire [SECRET_ADDRESS_BITS-1:0] secret_address = SECRET_ADDRESS_BITS'(secret_index >> FIELD_BITS);
  wire [3:0] field = walked[3:0] & 4'(MULTIPLIERS - 1);

  always_ff @(posedge clk) begin
    if (setup) begin
      along_q <= '0;
      row_q   <= '0;
    end else if (read || wiping_q || in_valid && `LB_HAS(TO_AS | TO_SA | TO_SUMS | TO_SECRET)) begin
      along_q <= row_end ? '0 : along;
      if (row_end) row_q <= row_q + 10'd1;
    end
    if (read) field_q <= field;
    out_valid_q <= !setup && (out_valid_q || read);
    wiping_q <= setup ? `LB_HAS(WIPE) : wiping_q && along != 14'(WIPE_SIZE);
  end

  logic [SECRET_BITS*MULTIPLIERS-1:0] secret_in, secret_out;
  logic [16*MULTIPLIERS-1:0] spread, secret, sums, new_sums;
  logic [MULTIPLIERS-1:0] chosen;
  logic [SUMS_ADDRESS_BITS-1:0] product_read_address, product_write_address;
  logic product_read, product_write, product_busy;

  // A word's second entry is the next index in a tall matrix, and otherwise the next column.
  wire [3:0] second = ENTRIES == 1 ? 4'd0 : `LB_HAS(TALL) ? 4'd1 : 4'd8;
  for (genvar m = 0; m < MULTIPLIERS; m++) begin : fields
    assign chosen[m] = in_valid && (4'(m) & ~second) == field;
    assign spread[16*m+:16] = `LB_HAS(WIPE) ? '0
                            : |(4'(m) & second) ? in_data[16*ENTRIES-1-:16] : in_data[15:0];
    assign secret_in[SECRET_BITS*m+:SECRET_BITS] = spread[16*m+:SECRET_BITS];
    wire signed [SECRET_BITS-1:0] entry = secret_out[SECRET_BITS*m+:SECRET_BITS];
    assign secret[16*m+:16] = 16'(entry);
  end

  wire [16*MULTIPLIERS-1:0] word = `LB_HAS(FROM_SECRET) ? secret : sums;
  for (genvar e = 0; e < ENTRIES; e++) begin : outputs
    assign out_data[16*e+:16] = 16'(word >> {e == 0 ? field_q : field_q | second, 4'b0});
  end

  lb_ram #(
      .DEPTH(SECRET_SIZE / MULTIPLIERS), .FIELDS(MULTIPLIERS), .FIELD_BITS(SECRET_BITS)
  ) secret_ram (
      .clk(clk),
      .read(multiplying && in_valid || read && `LB_HAS(FROM_SECRET)),
      .read_address(secret_address), .read_data(secret_out),
      .write(wiping_q ? '1 : `LB_HAS(TO_SECRET) ? chosen : '0),
      .write_address(secret_address), .write_data(secret_in)
  );

  lb_ram #(.DEPTH(SUMS_SIZE / MULTIPLIERS), .FIELDS(MULTIPLIERS)) sums_ram (
      .clk(clk),
      .read(product_read || read && `LB_HAS(FROM_SUMS)),
      .read_address(multiplying ? product_read_address : sums_address), .read_data(sums),
      .write(wiping_q || product_write ? '1 : `LB_HAS(TO_SUMS) ? chosen : '0),
      .write_address(multiplying ? product_write_address : sums_address),
      .write_data(multiplying ? new_sums : spread)
  );

  lb_frodo_product #(
      .MULTIPLIERS(MULTIPLIERS), .ENTRIES(ENTRIES), .ADDRESS_BITS(SUMS_ADDRESS_BITS)
  ) product (
      .clk(clk), .rst(rst), .a_times_s(`LB_HAS(TO_AS)),
      .valid(multiplying && in_valid), .entries(in_data), .odd_row(row_q[0]),
      .address(sums_address), .secret(secret),
      .read(product_read), .read_address(product_read_address), .read_data(sums),
      .write(product_write), .write_address(product_write_address), .write_data(new_sums),
      .busy(product_busy)
  );

  // Fewer than 8 multipliers keep an entry until it has met the whole column.
  assign in_ready = !multiplying || along[2:0] == 0;
  assign out_valid = out_valid_q;
  assign busy = product_busy || wiping_q;
endmodule
