// Connects the harness to rdma-conformance, and ends the simulation when the suite is done.
module testbench;
  timeunit 1ns;
  timeprecision 1ps;
  import rdma_pkg::*;

  localparam int BYTES = 64;  // The width of the streams.

  harness #(.BYTES(BYTES)) harness ();

  rdma_dispatcher suite;
  rdma_axis_driver #(BYTES) driver;
  rdma_axis_monitor #(BYTES) monitor;

  initial begin
    suite   = new(harness.adapter, harness.LINK_GBPS);
    driver  = new(harness.rx);
    monitor = new(harness.tx);
    suite.ports[0].connect(driver, monitor);

    suite.records_waveforms = 1;
    if (rdma_waveform_file() != "") begin
      $dumpfile(rdma_waveform_file());
      $dumpvars;
    end

    suite.serve();
    $finish;
  end
endmodule
