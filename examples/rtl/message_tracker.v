// Section 4.2.4: the last message up to which all have been delivered.
module message_tracker (
    input clk,
    input rst,
    input [15:0] initial_msn,

    input  [15:0] msn,
    input  [31:0] message_length,
    input  [15:0] packet_length,
    output        in_range,
    input         deliver,

    output [15:0] cdmsn
);
  localparam WINDOW = 16;

  reg [31:0] bytes_delivered[0:WINDOW-1];
  reg [WINDOW-1:0] whole;  // Bit 0 is the message after the CDMSN.
  reg [15:0] retired;

  assign cdmsn = initial_msn + retired - 16'd1;
  wire [15:0] offset = msn - cdmsn - 16'd1;
  wire [31:0] total = bytes_delivered[msn%WINDOW] + 32'(packet_length);
  assign in_range = offset < WINDOW;

  always @(posedge clk) begin : update
    integer i;
    reg [WINDOW-1:0] bits;
    if (rst) begin
      for (i = 0; i < WINDOW; i = i + 1) bytes_delivered[i] <= 0;
      whole   <= 0;
      retired <= 0;
    end else if (deliver) begin
      bytes_delivered[msn%WINDOW] <= total < message_length ? total : 0;
      bits = whole | WINDOW'(total >= message_length) << offset;
      for (i = 0; bits[0]; i = i + 1) bits = bits >> 1;
      whole   <= bits;
      retired <= retired + 16'(i);
    end
  end
endmodule
