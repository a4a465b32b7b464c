// The design with its clock, its buses and its adapter.
module harness #(
    parameter int BYTES = 64
);
  timeunit 1ns;
  timeprecision 1ps;
  import rdma_pkg::*;

  localparam int LINK_GBPS = 400;  // As in the profile.

  logic clk = 0, rst = 1;
  always #1 clk = !clk;

  rdma_axis_driver_if #(BYTES) rx (.clk, .rst);
  rdma_axis_monitor_if #(BYTES) tx (.clk, .rst);
  assign tx.tready = 1;

  logic register_write = 0;
  logic [15:0] register_address = 0;
  logic [63:0] register_data = 0;

  nic #(BYTES) dut (
      .clk, .rst, .register_write, .register_address, .register_data,
      .rx_tdata(rx.tdata), .rx_tkeep(rx.tkeep), .rx_tlast(rx.tlast), .rx_tvalid(rx.tvalid), .rx_tready(rx.tready),
      .tx_tdata(tx.tdata), .tx_tkeep(tx.tkeep), .tx_tlast(tx.tlast), .tx_tvalid(tx.tvalid), .tx_tready(tx.tready)
  );

  `include "adapter.svh"
  nic_adapter adapter = new();

  // Add the design's other outputs here:
  //   DMA          adapter.memory.read(address, length) and adapter.memory.write(address, data)
  //   completions  adapter.complete(completion)
  //   interrupts   adapter.raise_event("qp_fatal", qp_name)
endmodule
