// Turns a uniform word into two's-complement noise, with a comparator for each entry of the table.
module lb_frodo_sampler #(
    parameter int N = 640,
    parameter bit ROUND1 = 0
) (
    input  logic [15:0] uniform,
    output logic [15:0] noise
);
  // The specification's tables, first entry on the left, filled up with 32767, which none exceeds.
  localparam logic [12*15-1:0] CDF =
      N == 976 ? {15'd5638, 15'd15915, 15'd23689, 15'd28571, 15'd31116, 15'd32217,
                  15'd32613, 15'd32731, 15'd32760, 15'd32766, 15'd32767, 15'd32767}
      : ROUND1 ? {15'd4727, 15'd13584, 15'd20864, 15'd26113, 15'd29434, 15'd31278,
                  15'd32176, 15'd32560, 15'd32704, 15'd32751, 15'd32764, 15'd32767}
               : {15'd4643, 15'd13363, 15'd20579, 15'd25843, 15'd29227, 15'd31145,
                  15'd32103, 15'd32525, 15'd32689, 15'd32745, 15'd32762, 15'd32766};

  logic [4:0] magnitude;
  always_comb begin
    magnitude = '0;
    for (int i = 0; i < 12; i++) begin
      if (uniform[15:1] > CDF[15*(11-i)+:15]) magnitude = 5'(i + 1);
    end
  end

  wire [4:0] entry = uniform[0] ? -magnitude : magnitude;
  assign noise = {{11{entry[4]}}, entry};
endmodule
