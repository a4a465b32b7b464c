// Holds one frame until it is released, since nothing may be placed before the mCRC has been checked.
module frame_store (
    input clk,
    input rst,

    input  [511:0] tdata,
    input  [ 63:0] tkeep,
    input          tlast,
    input          tvalid,
    output         tready,

    output reg          full,
    output              intact,  // All that the IPv6 header announces is there, with a right mCRC.
    output reg [1023:0] header,  // The first 128 bytes, the first of them at the top.
    input      [   6:0] read_beat,
    output     [ 511:0] read_data,
    input               release_frame
);
  `include "crc32.vh"
  localparam BEATS = 128, IP_END = 54, UDP_END = 62;
  localparam [31:0] CRC_RESIDUE = 32'hDEBB20E3;  // What is left after data and their right CRC.

  reg [511:0] beats[0:BEATS-1];
  reg [15:0] beat;
  reg [31:0] crc;
  reg [16:0] stored_end;
  reg whole;

  wire [16:0] datagram_end = beat == 0 ? IP_END + {tdata[8*18+:8], tdata[8*19+:8]} : stored_end;
  assign tready = !full;
  assign intact = whole && crc == CRC_RESIDUE;
  assign read_data = beats[read_beat];

  function [511:0] first_byte_on_top(input [511:0] data);
    integer lane;
    for (lane = 0; lane < 64; lane = lane + 1) first_byte_on_top[8*(63-lane)+:8] = data[8*lane+:8];
  endfunction

  always @(posedge clk)
    if (rst || release_frame) begin
      full <= 0;
      beat <= 0;
      crc  <= CRC_START;
    end else if (tvalid && tready) begin
      if (beat < BEATS) beats[beat[6:0]] <= tdata;
      if (beat < 2) header[512*(1-beat)+:512] <= first_byte_on_top(tdata);
      crc <= crc_over(crc, tdata, UDP_END - 64 * beat, 32'(datagram_end) - 64 * beat);
      stored_end <= datagram_end;
      whole <= beat < BEATS && datagram_end <= 64 * beat + $countones(tkeep);
      beat <= beat + 1;
      full <= tlast;
    end
endmodule
