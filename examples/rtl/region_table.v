// Section 5.5.1: whether a key lets its holder write these bytes. A key's low byte is its place in the table.
module region_table (
    input  [31:0] key,
    input  [63:0] address,
    input  [31:0] length,
    input  [15:0] domain,
    output        writable
);
  // {remote write, protection domain, key, length, base}. The testbench loads it through the back door.
  reg [144:0] entries[0:255];
  initial for (integer place = 0; place < 256; place = place + 1) entries[place] = 0;

  wire allowed;
  wire [15:0] region_domain;
  wire [31:0] region_key, region_length;
  wire [63:0] base;
  assign {allowed, region_domain, region_key, region_length, base} = entries[key[7:0]];

  wire [64:0] request_end = address + 65'(length), region_end = base + 65'(region_length);
  assign writable = allowed && region_key == key && region_domain == domain
      && address >= base && request_end <= region_end;
endmodule
