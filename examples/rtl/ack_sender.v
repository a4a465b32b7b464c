// Puts an acknowledgment (section 8.5) into IPv6 and UDP, and adds its mCRC.
module ack_sender (
    input clk,
    input rst,

    input          start,
    input [ 47:0]  source_mac,
    input [ 47:0]  destination_mac,
    input [127:0]  source_ip,
    input [127:0]  destination_ip,
    input [  5:0]  dscp,
    input [ 15:0]  source_port,
    input [ 15:0]  destination_port,
    input [255:0]  headers,      // The base header and the SAETH.
    input          with_vector,
    input [ 63:0]  vector,

    output [511:0] tdata,
    output [ 63:0] tkeep,
    output         tlast,
    output         tvalid,
    input          tready
);
  `include "crc32.vh"
  localparam OUTER = 62, LONGEST = 40;

  reg [1023:0] pending;
  reg [7:0] bytes_left;

  assign tdata  = pending[511:0];
  assign tkeep  = ~({64{1'b1}} << bytes_left);
  assign tlast  = bytes_left <= 64;
  assign tvalid = bytes_left != 0;

  always @(posedge clk) begin : send
    integer i, length;
    reg [15:0] udp_length;
    reg [8*(OUTER+LONGEST)-1:0] in_order;
    reg [1023:0] frame;
    if (rst) bytes_left <= 0;
    else if (start) begin
      // The vector is cut to the 64 bits that are tracked, which section 8.5 allows.
      length = with_vector ? LONGEST : 32;
      udp_length = 16'(8 + length + 4);
      in_order = {
        destination_mac, source_mac, 16'h86DD,
        4'd6, dscp, 22'd0, udp_length, 8'd17, 8'd64, source_ip, destination_ip,
        source_port, destination_port, udp_length, 16'd0,
        headers, vector[31:0], vector[63:32]
      };
      frame = 0;
      for (i = 0; i < OUTER + length; i = i + 1) frame[8*i+:8] = in_order[8*(OUTER+LONGEST-1-i)+:8];
      frame[8*(OUTER+length)+:32] = ~crc_over(CRC_START, frame[8*OUTER+:512], 0, length);
      pending <= frame;
      bytes_left <= 8'(OUTER + length + 4);
    end else if (tvalid && tready) begin
      pending <= pending >> 512;
      bytes_left <= tlast ? 0 : bytes_left - 64;
    end
  end
endmodule
