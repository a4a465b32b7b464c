// The example responder with its clock, its buses and its adapter.
module harness #(
    parameter int BYTES = 64
);
  timeunit 1ns;
  timeprecision 1ps;
  import rdma_pkg::*;

  localparam int LINK_GBPS = 25, FLOWS = 8, IDLE_CYCLES = 4;

  logic clk = 0, rst = 0;
  rdma_axis_driver_if #(BYTES) rx (.clk, .rst);
  rdma_axis_monitor_if #(BYTES) tx (.clk, .rst);
  assign tx.tready = 1;

  // The pins that the adapter holds.
  logic [127:0] ip;
  logic [47:0] mac;
  logic [31:0] own_qpn, peer_qpn;
  logic [15:0] udp_port, domain, mtu, initial_rx_msn;
  logic [11:0] rx_flow_count;
  logic [7:0] connections;
  logic [5:0] ack_dscp;
  logic [3:0] hrnr_backoff;
  logic [1:0] qp_state;

  wire idle, access_error, request_error, dma_valid;
  wire [63:0] dma_address, dma_strobe;
  wire [511:0] dma_data;

  write_responder #(.FLOWS(FLOWS), .LINK_GBPS(LINK_GBPS)) dut (
      .rx_tdata(rx.tdata), .rx_tkeep(rx.tkeep), .rx_tlast(rx.tlast), .rx_tvalid(rx.tvalid), .rx_tready(rx.tready),
      .tx_tdata(tx.tdata), .tx_tkeep(tx.tkeep), .tx_tlast(tx.tlast), .tx_tvalid(tx.tvalid), .tx_tready(tx.tready),
      .qpn(own_qpn), .connection(connections), .*
  );

  `include "adapter.svh"
  responder_adapter adapter = new();

  // The clock runs only while there is work, so that a second of silence costs nothing to simulate.
  int idle_cycles = 0;
  initial
    forever begin
      if (idle_cycles >= IDLE_CYCLES) wait (rst || rx.busy);
      #2 clk = 1;
      #2 clk = 0;
      idle_cycles = idle === 1 && !rx.busy ? idle_cycles + 1 : 0;
    end

  always @(posedge clk) if (dma_valid) write_to_memory();
  always @(posedge access_error) adapter.on_access_error();
  always @(posedge request_error) adapter.on_request_error();

  // The lanes of a write are next to each other.
  function automatic void write_to_memory();
    rdma_bytes_t data = new[$countones(dma_strobe)];
    int first = $clog2(dma_strobe & -dma_strobe);
    foreach (data[i]) data[i] = dma_data[8*(first+i)+:8];
    adapter.memory.write(dma_address + 64'(first), data);
  endfunction
endmodule
