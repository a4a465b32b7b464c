// A UVM agent for one Ethernet port, over rdma_pkg:
//
//   suite -> rdma_suite_sequence -> sequencer -> driver -> design -> monitor -> rdma_suite_subscriber -> suite
//
// A bench that has an Ethernet agent of its own needs only the sequence and the subscriber.
package rdma_uvm_pkg;
  timeunit 1ps;
  timeprecision 1ps;
  import uvm_pkg::*;
  import rdma_pkg::*;
  `include "uvm_macros.svh"

  // An Ethernet frame without preamble or FCS.
  class rdma_frame_item extends uvm_sequence_item;
    rdma_bytes_t frame;

    `uvm_object_utils_begin(rdma_frame_item)
      `uvm_field_array_int(frame, UVM_ALL_ON)
    `uvm_object_utils_end

    function new(string name = "rdma_frame_item");
      super.new(name);
    endfunction
  endclass

  typedef uvm_sequencer#(rdma_frame_item) rdma_sequencer;

  // An item for each frame that the suite delivers to `port`. It never ends, and raises no objection.
  class rdma_suite_sequence extends uvm_sequence #(rdma_frame_item);
    `uvm_object_utils(rdma_suite_sequence)
    rdma_port port;

    function new(string name = "rdma_suite_sequence");
      super.new(name);
    endfunction

    virtual task body();
      forever begin
        rdma_bytes_t frame;
        port.next_frame(frame);
        req = rdma_frame_item::type_id::create("from_suite");
        start_item(req);
        req.frame = frame;
        finish_item(req);
      end
    endtask
  endclass

  // Hands the suite each frame that is written to its analysis_export, as sent by the design on `port`.
  class rdma_suite_subscriber extends uvm_subscriber #(rdma_frame_item);
    `uvm_component_utils(rdma_suite_subscriber)
    rdma_port port;

    function new(string name, uvm_component parent);
      super.new(name, parent);
    endfunction

    virtual function void write(rdma_frame_item t);
      port.transmit(t.frame);
    endfunction
  endclass

  class rdma_driver extends uvm_driver #(rdma_frame_item);
    `uvm_component_utils(rdma_driver)
    rdma_frame_driver pins;

    function new(string name, uvm_component parent);
      super.new(name, parent);
    endfunction

    virtual task run_phase(uvm_phase phase);
      forever begin
        seq_item_port.get_next_item(req);
        pins.send(req.frame);
        seq_item_port.item_done();
      end
    endtask
  endclass

  class rdma_monitor extends uvm_monitor;
    `uvm_component_utils(rdma_monitor)
    rdma_frame_monitor pins;
    uvm_analysis_port #(rdma_frame_item) frames;

    function new(string name, uvm_component parent);
      super.new(name, parent);
      frames = new("frames", this);
    endfunction

    virtual task run_phase(uvm_phase phase);
      forever begin
        rdma_frame_item item = rdma_frame_item::type_id::create("from_design");
        pins.receive(item.frame);
        frames.write(item);
      end
    endtask
  endclass

  // Give it to an agent through uvm_config_db, as "config".
  class rdma_agent_config extends uvm_object;
    `uvm_object_utils(rdma_agent_config)
    rdma_port port;  // One of the dispatcher's ports.
    rdma_frame_driver driver;  // Such as an rdma_axis_driver.
    rdma_frame_monitor monitor;  // Such as an rdma_axis_monitor.

    function new(string name = "rdma_agent_config");
      super.new(name);
    endfunction
  endclass

  // Always active: it starts the suite's sequence itself.
  class rdma_agent extends uvm_agent;
    `uvm_component_utils(rdma_agent)
    rdma_agent_config cfg;
    rdma_sequencer sequencer;
    rdma_driver driver;
    rdma_monitor monitor;
    rdma_suite_subscriber to_suite;
    // The frames that the design sends, for your own scoreboard or coverage.
    uvm_analysis_port #(rdma_frame_item) frames;

    function new(string name, uvm_component parent);
      super.new(name, parent);
      frames = new("frames", this);
    endfunction

    virtual function void build_phase(uvm_phase phase);
      super.build_phase(phase);
      if (!uvm_config_db#(rdma_agent_config)::get(this, "", "config", cfg))
        `uvm_fatal("RDMA_CONFIG", "uvm_config_db has no rdma_agent_config named \"config\" for this agent")
      sequencer = rdma_sequencer::type_id::create("sequencer", this);
      driver = rdma_driver::type_id::create("driver", this);
      monitor = rdma_monitor::type_id::create("monitor", this);
      to_suite = rdma_suite_subscriber::type_id::create("to_suite", this);
    endfunction

    virtual function void connect_phase(uvm_phase phase);
      driver.pins   = cfg.driver;
      monitor.pins  = cfg.monitor;
      to_suite.port = cfg.port;
      driver.seq_item_port.connect(sequencer.seq_item_export);
      monitor.frames.connect(to_suite.analysis_export);
      monitor.frames.connect(frames);
    endfunction

    virtual task run_phase(uvm_phase phase);
      rdma_suite_sequence from_suite = rdma_suite_sequence::type_id::create("from_suite");
      from_suite.port = cfg.port;
      from_suite.start(sequencer);
    endtask
  endclass
endpackage
