// A block RAM with a read port and a write port. A word is made of fields, written separately.
// The result of reading a word on the clock that writes it is never used.
module lb_ram #(
    parameter int DEPTH = 512,
    parameter int FIELDS = 1,
    parameter int FIELD_BITS = 16
) (
    input logic clk,

    input  logic                         read,
    input  logic [    $clog2(DEPTH)-1:0] read_address,
    output logic [FIELDS*FIELD_BITS-1:0] read_data,     // from the next clock until the next read

    input logic [           FIELDS-1:0] write,
    input logic [    $clog2(DEPTH)-1:0] write_address,
    input logic [FIELDS*FIELD_BITS-1:0] write_data
);
  // A bank is as wide as one 18 Kb block can be: four lanes of 9 bits.
  localparam int FITTING = 4 / ((FIELD_BITS + 8) / 9);
  localparam int BANK_FIELDS = FIELDS < FITTING ? FIELDS : FITTING;
  localparam int BANK_BITS = BANK_FIELDS * FIELD_BITS;

  for (genvar b = 0; b < FIELDS / BANK_FIELDS; b++) begin : bank
    (* no_rw_check *) logic [BANK_BITS-1:0] memory[DEPTH];
    logic [BANK_BITS-1:0] data_q;

    always_ff @(posedge clk) begin
      if (read) data_q <= memory[read_address];
      for (int i = 0; i < BANK_FIELDS; i++) begin
        if (write[BANK_FIELDS*b+i]) begin
          memory[write_address][FIELD_BITS*i+:FIELD_BITS] <=
              write_data[BANK_BITS*b+FIELD_BITS*i+:FIELD_BITS];
        end
      end
    end

    assign read_data[BANK_BITS*b+:BANK_BITS] = data_q;
  end
endmodule
