// A UVM test that connects the harness to rdma-conformance, and ends when the suite is done.
module testbench;
  timeunit 1ns;
  timeprecision 1ps;
  import uvm_pkg::*;
  import rdma_pkg::*;
  import rdma_uvm_pkg::*;
  `include "uvm_macros.svh"

  localparam int BYTES = 64;  // The width of the streams.

  harness #(.BYTES(BYTES)) harness ();

  class conformance_test extends uvm_test;
    `uvm_component_utils(conformance_test)
    rdma_dispatcher suite;
    rdma_agent agent;

    function new(string name, uvm_component parent);
      super.new(name, parent);
    endfunction

    virtual function void build_phase(uvm_phase phase);
      super.build_phase(phase);
      if (!uvm_config_db#(rdma_dispatcher)::get(this, "", "suite", suite)) `uvm_fatal("RDMA_CONFIG", "no dispatcher")
      agent = rdma_agent::type_id::create("agent", this);
    endfunction

    virtual task run_phase(uvm_phase phase);
      phase.raise_objection(this);
      suite.serve();
      phase.drop_objection(this);
    endtask
  endclass

  rdma_dispatcher suite;
  rdma_axis_driver #(BYTES) driver;
  rdma_axis_monitor #(BYTES) monitor;
  rdma_agent_config cfg;

  initial begin
    suite = new(harness.adapter, harness.LINK_GBPS);
    driver = new(harness.rx);
    monitor = new(harness.tx);
    cfg = new();
    cfg.port = suite.ports[0];
    cfg.driver = driver;
    cfg.monitor = monitor;
    uvm_config_db#(rdma_dispatcher)::set(null, "uvm_test_top", "suite", suite);
    uvm_config_db#(rdma_agent_config)::set(null, "uvm_test_top.agent", "config", cfg);

    suite.records_waveforms = 1;
    if (rdma_waveform_file() != "") begin
      $dumpfile(rdma_waveform_file());
      $dumpvars;
    end

    run_test("conformance_test");
  end
endmodule
