// The multipliers: a pipeline that adds one product to each sum of a memory word, every clock.
//
//   clock 0  entries of A arrive, and the caller reads a word of the secret
//   clock 1  that word arrives, and each multiplier's factors are chosen
//   clock 2  multiply, and read the word of sums
//   clock 3  add, and write it back
//
// Sixteen multipliers take two entries at once, and a word then holds two columns.
module lb_frodo_product #(
    parameter int MULTIPLIERS = 16,
    parameter int ENTRIES = 2,
    parameter int ADDRESS_BITS = 9
) (
    input logic clk,
    input logic rst,
    input logic a_times_s,  // otherwise S' * A

    input logic                      valid,
    input logic [    16*ENTRIES-1:0] entries,
    input logic                      odd_row,  // of A
    input logic [  ADDRESS_BITS-1:0] address,  // of the sums
    input logic [16*MULTIPLIERS-1:0] secret,   // a clock later

    output logic                      read,
    output logic [  ADDRESS_BITS-1:0] read_address,
    input  logic [16*MULTIPLIERS-1:0] read_data,
    output logic                      write,
    output logic [  ADDRESS_BITS-1:0] write_address,
    output logic [16*MULTIPLIERS-1:0] write_data,

    output logic busy
);
  logic [3:1] valid_q, odd_row_q;
  logic [ADDRESS_BITS-1:0] address1_q, address2_q, address3_q;
  logic [16*ENTRIES-1:0] entries1_q, entries2_q;
  logic [16*MULTIPLIERS-1:0] products, written_q;
  logic forward_q;  // the word was read on the clock that wrote it

  always_ff @(posedge clk) begin
    valid_q   <= rst ? '0 : {valid_q[2:1], valid};
    odd_row_q <= {odd_row_q[2:1], odd_row};
    {address3_q, address2_q, address1_q} <= {address2_q, address1_q, address};
    {entries2_q, entries1_q} <= {entries1_q, entries};
    forward_q <= write && write_address == read_address;
    written_q <= write_data;
  end

  for (genvar m = 0; m < MULTIPLIERS; m++) begin : multiplier
    localparam bit SECOND = m >= 8;  // it serves the second entry, and the word's second column
    localparam int PARTNER = (m + 8) % MULTIPLIERS;  // the same row in the other column
    logic [15:0] factor_q, product_q;

    // S' * A: both entries meet the column of S' that has the number of A's row.
    wire borrow = ENTRIES == 2 && !a_times_s && odd_row_q[1] != SECOND;
    always_ff @(posedge clk) begin
      factor_q  <= borrow ? secret[16*PARTNER+:16] : secret[16*m+:16];
      product_q <= factor_q * entries2_q[16*(m/8)+:16];
    end
    assign products[16*m+:16] = product_q;

    // A * S: both products belong to the column of sums that has the number of A's row.
    wire [15:0] pair = products[16*(m%8)+:16] + products[16*((m%8+8)%MULTIPLIERS)+:16];
    wire [15:0] term = ENTRIES == 1 || !a_times_s ? product_q : odd_row_q[3] == SECOND ? pair : '0;
    assign write_data[16*m+:16] = (forward_q ? written_q[16*m+:16] : read_data[16*m+:16]) + term;
  end

  assign {read, read_address} = {valid_q[2], address2_q};
  assign {write, write_address} = {valid_q[3], address3_q};
  assign busy = |valid_q;
endmodule
