// These two move whole Ethernet frames, without preamble or FCS. Extend them for a bus other than AXI4-Stream.
virtual class rdma_frame_driver;
  pure virtual task send(rdma_bytes_t frame);
endclass

virtual class rdma_frame_monitor;
  pure virtual task receive(output rdma_bytes_t frame);
endclass

// The MAC of one Ethernet port. Either `connect` it, or call `next_frame` and `transmit` yourself.
class rdma_port;
  localparam int SHORTEST_FRAME = 60, FCS_PREAMBLE_AND_GAP = 24;

  local rdma_timeline timeline;
  local int number, link_gbps;
  local rdma_bytes_t arrived[$];
  local event has_arrived;
  local rdma_u64_t link_free_at;

  function new(rdma_timeline clock, int port_number, int gbps);
    timeline = clock;
    number = port_number;
    link_gbps = gbps;
  endfunction

  // Starts two processes that run for the rest of the simulation, and returns at once.
  task connect(rdma_frame_driver driver, rdma_frame_monitor monitor);
    fork
      feed(driver);
      collect(monitor);
    join_none
  endtask

  // Wait for a frame from the suite whose last bit has arrived.
  task next_frame(output rdma_bytes_t frame);
    while (arrived.size() == 0) @(has_arrived);
    frame = arrived.pop_front();
    timeline.log($sformatf("port %0d in   %0d bytes", number, frame.size()));
  endtask

  // The design has given a frame's last beat. The frame leaves now, or behind those that still hold the link.
  function void transmit(rdma_bytes_t frame);
    rdma_frame_output leaving = new();
    int bits = 8 * ((frame.size() < SHORTEST_FRAME ? SHORTEST_FRAME : frame.size()) + FCS_PREAMBLE_AND_GAP);
    int duration = (bits + link_gbps - 1) / link_gbps;
    if (link_free_at < timeline.simulator_ns()) link_free_at = timeline.simulator_ns();
    leaving.port = number;
    leaving.frame = frame;
    timeline.log($sformatf("port %0d out  %0d bytes, on the link at %0d ns", number, frame.size(), link_free_at));
    timeline.hold(leaving, link_free_at);
    link_free_at += 64'(duration);
  endfunction

  // The rest is for the dispatcher.

  function void deliver(rdma_bytes_t frame);
    arrived.push_back(frame);
    ->has_arrived;
  endfunction

  function void clear();
    arrived.delete();
    link_free_at = 0;
  endfunction

  local task feed(rdma_frame_driver driver);
    rdma_bytes_t frame;
    forever begin
      next_frame(frame);
      driver.send(frame);
    end
  endtask

  local task collect(rdma_frame_monitor monitor);
    rdma_bytes_t frame;
    forever begin
      monitor.receive(frame);
      transmit(frame);
    end
  endtask
endclass
