// Attaches a SystemVerilog testbench to rdma-conformance. Start with rdma_adapter.svh, the class that you extend.
package rdma_pkg;
  timeunit 1ps;
  timeprecision 1ps;

  `include "rdma_types.svh"
  `include "rdma_dpi.svh"
  `include "rdma_arguments.svh"
  `include "rdma_host_memory.svh"
  `include "rdma_timeline.svh"
  `include "rdma_port.svh"
  `include "rdma_axis.svh"
  `include "rdma_adapter.svh"
  `include "rdma_dispatcher.svh"

  // The VCD file in which the suite wants all signals recorded, or "". See rdma_dispatcher.records_waveforms.
  function automatic string rdma_waveform_file();
    string stem = rdma_dpi_getenv("RDMA_CONFORM_WAVEFORM");
    if (stem == "") return "";
    return {stem, ".vcd"};
  endfunction
endpackage
