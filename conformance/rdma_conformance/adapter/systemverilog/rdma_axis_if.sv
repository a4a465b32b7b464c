// AXI4-Streams of Ethernet frames. A frame's first byte is in the lowest lane.
// A frame that is under way when `rst` is high at a clock edge is given up.

// The stream into the design, for an rdma_axis_driver.
interface rdma_axis_driver_if #(
    parameter int BYTES = 64
) (
    input logic clk,
    input logic rst
);
  timeunit 1ps;
  timeprecision 1ps;

  logic [8*BYTES-1:0] tdata = 0;
  logic [BYTES-1:0] tkeep = 0;
  logic tlast = 0, tvalid = 0;
  logic tready;

  // High while the driver has a frame to send. A testbench that stops its clock restarts it on this.
  bit busy;

  clocking source @(posedge clk);
    output tdata, tkeep, tlast, tvalid;
    input rst, tready;
  endclocking
endinterface

// The stream out of the design, for an rdma_axis_monitor.
interface rdma_axis_monitor_if #(
    parameter int BYTES = 64
) (
    input logic clk,
    input logic rst
);
  timeunit 1ps;
  timeprecision 1ps;

  logic [8*BYTES-1:0] tdata;
  logic [BYTES-1:0] tkeep;
  logic tlast, tvalid, tready;

  clocking sink @(posedge clk);
    input rst, tdata, tkeep, tlast, tvalid, tready;
  endclocking
endinterface
