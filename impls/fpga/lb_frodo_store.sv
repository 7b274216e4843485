// The memory for byte strings, and the conversions between them and matrix entries: Unpack and
// Encode on the way out, Pack and Decode on the way in. It reads ahead until the step ends.
module lb_frodo_store #(
    parameter int BYTES = 1024,
    parameter int ENTRIES = 2,
    parameter int LOG_Q = 15,
    parameter int MESSAGE_BITS = 2
) (
    input logic clk,

    input logic        setup,  // the first clock of a step
    input logic [31:0] flags,
    /* verilator lint_off UNUSEDSIGNAL */
    input logic [15:0] from,   // byte addresses, of whole words
    input logic [15:0] to,
    /* verilator lint_on UNUSEDSIGNAL */

    output logic                  out_valid,
    input  logic                  out_ready,
    output logic [16*ENTRIES-1:0] out_data,

    input logic                  in_valid,  // always ready
    input logic [16*ENTRIES-1:0] in_data,

    output logic busy
);
  `include "lb_frodo_step.svh"

  localparam int WIDTH = 16 * ENTRIES;
  localparam int DEPTH = BYTES / (2 * ENTRIES);
  localparam int ADDRESS_BITS = $clog2(DEPTH);
  localparam int SHIFT = LOG_Q - MESSAGE_BITS;

  logic [ADDRESS_BITS-1:0] read_q, write_q;
  logic word_valid_q;

  logic [WIDTH-1:0] word, unpack_in, unpacked, encoded, pack_out, packed_word, decoded_word;
  logic [LOG_Q*ENTRIES-1:0] unpack_out, pack_in;
  logic [MESSAGE_BITS*ENTRIES-1:0] encode_out, decode_in;
  logic unpack_ready, unpack_valid, encode_ready, encode_valid, pack_valid, decode_valid;

  // Packing goes from the top bit down, in entries and in bytes, so both are mirrored.
  for (genvar i = 0; i < WIDTH; i++) begin : mirror
    assign unpack_in[i]   = word[i^7];
    assign packed_word[i] = pack_out[i^7];
    if (i % 16 < LOG_Q) begin : used
      assign unpacked[i] = unpack_out[LOG_Q*(i/16+1)-1-i%16];
      assign pack_in[LOG_Q*(i/16+1)-1-i%16] = in_data[i];
    end else begin : above_q
      assign unpacked[i] = 1'b0;
    end
  end

  for (genvar e = 0; e < ENTRIES; e++) begin : digit
    assign encoded[16*e+:16] = 16'(encode_out[MESSAGE_BITS*e+:MESSAGE_BITS]) << SHIFT;
    assign decode_in[MESSAGE_BITS*e+:MESSAGE_BITS] =
        in_data[16*e+SHIFT+:MESSAGE_BITS] + MESSAGE_BITS'(in_data[16*e+SHIFT-1]);
  end

  lb_regroup #(.IN(WIDTH), .OUT(LOG_Q * ENTRIES)) unpack (
      .clk(clk), .clear(setup),
      .in_valid(word_valid_q && `LB_HAS(FROM_PACKED)), .in_ready(unpack_ready), .in_data(unpack_in),
      .out_valid(unpack_valid), .out_ready(out_ready), .out_data(unpack_out)
  );
  lb_regroup #(.IN(WIDTH), .OUT(MESSAGE_BITS * ENTRIES)) encode (
      .clk(clk), .clear(setup),
      .in_valid(word_valid_q && `LB_HAS(FROM_MESSAGE)), .in_ready(encode_ready), .in_data(word),
      .out_valid(encode_valid), .out_ready(out_ready), .out_data(encode_out)
  );
  /* verilator lint_off PINCONNECTEMPTY */
  lb_regroup #(.IN(LOG_Q * ENTRIES), .OUT(WIDTH)) pack (
      .clk(clk), .clear(setup),
      .in_valid(in_valid && `LB_HAS(TO_PACKED)), .in_ready(), .in_data(pack_in),
      .out_valid(pack_valid), .out_ready(1'b1), .out_data(pack_out)
  );
  lb_regroup #(.IN(MESSAGE_BITS * ENTRIES), .OUT(WIDTH)) decode (
      .clk(clk), .clear(setup),
      .in_valid(in_valid && `LB_HAS(TO_MESSAGE)), .in_ready(), .in_data(decode_in),
      .out_valid(decode_valid), .out_ready(1'b1), .out_data(decoded_word)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  wire word_ready = `LB_HAS(FROM_PACKED) ? unpack_ready
                  : `LB_HAS(FROM_MESSAGE) ? encode_ready : out_ready;
  wire read = !setup && `LB_HAS(FROM_STORE | FROM_PACKED | FROM_MESSAGE)
              && (!word_valid_q || word_ready);
  wire write = busy || in_valid && `LB_HAS(TO_STORE);

  lb_ram #(.DEPTH(DEPTH), .FIELD_BITS(WIDTH)) ram (
      .clk(clk),
      .read(read), .read_address(read_q), .read_data(word),
      .write(write), .write_address(write_q),
      .write_data(`LB_HAS(TO_PACKED) ? packed_word : `LB_HAS(TO_MESSAGE) ? decoded_word : in_data)
  );

  always_ff @(posedge clk) begin
    if (setup) begin
      read_q <= from[$clog2(2*ENTRIES)+:ADDRESS_BITS];
      write_q <= to[$clog2(2*ENTRIES)+:ADDRESS_BITS];
      word_valid_q <= 1'b0;
    end else begin
      if (read) read_q <= read_q + 1'b1;
      if (read) word_valid_q <= 1'b1;
      if (write) write_q <= write_q + 1'b1;
    end
  end

  assign out_valid = `LB_HAS(FROM_PACKED) ? unpack_valid
                   : `LB_HAS(FROM_MESSAGE) ? encode_valid : word_valid_q;
  assign out_data = `LB_HAS(FROM_PACKED) ? unpacked : `LB_HAS(FROM_MESSAGE) ? encoded : word;
  assign busy = `LB_HAS(TO_PACKED) && pack_valid || `LB_HAS(TO_MESSAGE) && decode_valid;
endmodule
