// The mCRC of section 4.1, which is Ethernet's CRC-32, a byte at a time.
localparam [31:0] CRC_START = 32'hFFFFFFFF;

reg [31:0] crc_table[0:255];
initial begin : fill_crc_table
  integer value;
  for (value = 0; value < 256; value = value + 1) begin
    crc_table[value] = value;
    repeat (8) crc_table[value] = (crc_table[value] >> 1) ^ (crc_table[value][0] ? 32'hEDB88320 : 32'h0);
  end
end

// Takes in bytes `from` up to but not including `to`, the lowest lane first.
function [31:0] crc_over(input [31:0] so_far, input [511:0] data, input integer from, input integer to);
  integer lane;
  begin
    crc_over = so_far;
    for (lane = from < 0 ? 0 : from; lane < to && lane < 64; lane = lane + 1)
      crc_over = (crc_over >> 8) ^ crc_table[crc_over[7:0]^data[8*lane+:8]];
  end
endfunction
