// Cuts a stream of IN-bit words into OUT-bit words, lowest bit first, at the narrower side's full
// rate. If IN <= OUT and the output is always taken, the input is always ready.
module lb_regroup #(
    parameter int IN  = 32,
    parameter int OUT = 30
) (
    input logic clk,
    input logic clear,

    input  logic          in_valid,
    output logic          in_ready,
    input  logic [IN-1:0] in_data,

    output logic           out_valid,
    input  logic           out_ready,
    output logic [OUT-1:0] out_data
);
  localparam int UNIT = (IN | OUT) & -(IN | OUT);  // the largest power of two that divides both
  localparam int SIZE = IN + OUT - UNIT;
  localparam int COUNT_BITS = $clog2(SIZE / UNIT + 1);
  localparam logic [COUNT_BITS-1:0] IN_UNITS = COUNT_BITS'(IN / UNIT);
  localparam logic [COUNT_BITS-1:0] OUT_UNITS = COUNT_BITS'(OUT / UNIT);

  logic [SIZE-1:0] bits_q;  // zero above the units that are held
  logic [COUNT_BITS-1:0] units_q;

  wire give = out_valid && out_ready;
  wire take = in_valid && in_ready;
  wire [COUNT_BITS-1:0] kept = give ? units_q - OUT_UNITS : units_q;

  always_ff @(posedge clk) begin
    if (clear) begin
      bits_q  <= '0;
      units_q <= '0;
    end else if (give || take) begin
      bits_q  <= (give ? bits_q >> OUT : bits_q) | (take ? SIZE'(in_data) << UNIT * kept : '0);
      units_q <= take ? kept + IN_UNITS : kept;
    end
  end

  assign in_ready  = kept < OUT_UNITS;
  assign out_valid = units_q >= OUT_UNITS;
  assign out_data  = bits_q[OUT-1:0];
endmodule
