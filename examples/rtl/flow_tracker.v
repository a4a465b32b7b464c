// Sections 4.2.3 and 4.9: which FSNs of each flow have been delivered.
module flow_tracker #(
    parameter FLOWS = 8
) (
    input clk,
    input rst,

    input  [11:0] flow,
    input  [15:0] fsn,
    input  [15:0] una,
    output        fresh,   // Inside the window, and not delivered yet.
    input         deliver,

    output [15:0] cumulative,
    output [15:0] highest,
    output [63:0] vector       // Bit 0 is the FSN after the cumulative one.
);
  localparam WINDOW = 64;

  reg [15:0] cumulatives[0:FLOWS-1];
  reg [WINDOW-1:0] vectors[0:FLOWS-1];

  assign cumulative = cumulatives[flow%FLOWS];
  assign vector = vectors[flow%FLOWS];
  assign highest = cumulative + 16'($clog2({1'b0, vector} + 65'd1));

  wire [15:0] offset = fsn - cumulative - 16'd1;
  wire [15:0] cleared = una - cumulative - 16'd1;
  assign fresh = offset < WINDOW && !vector[offset[5:0]];

  always @(posedge clk) begin : update
    integer i;
    reg [15:0] steps;
    reg [WINDOW-1:0] bits;
    if (rst)
      for (i = 0; i < FLOWS; i = i + 1) begin
        cumulatives[i] <= 16'hFFFF;
        vectors[i] <= 0;
      end
    else if (deliver) begin
      steps = cleared <= offset ? cleared : 0;
      bits  = (vector | 64'd1 << offset) >> steps;
      for (i = 0; i < WINDOW && bits[0]; i = i + 1) begin
        bits  = bits >> 1;
        steps = steps + 1;
      end
      cumulatives[flow%FLOWS] <= cumulative + steps;
      vectors[flow%FLOWS] <= bits;
    end
  end
endmodule
