// Drives frames into the design, and honours tready.
class rdma_axis_driver #(
    int BYTES = 64
) extends rdma_frame_driver;
  local virtual rdma_axis_driver_if #(BYTES) bus;

  function new(virtual rdma_axis_driver_if #(BYTES) into_design);
    bus = into_design;
  endfunction

  virtual task send(rdma_bytes_t frame);
    bus.busy = 1;
    @(bus.source);
    for (int start = 0; start < frame.size() && !bus.source.rst; start += BYTES) begin
      bit [8*BYTES-1:0] data = 0;
      bit [BYTES-1:0] keep = 0;
      for (int lane = 0; lane < BYTES && start + lane < frame.size(); lane++) begin
        data[8*lane+:8] = frame[start+lane];
        keep[lane] = 1;
      end
      bus.source.tdata  <= data;
      bus.source.tkeep  <= keep;
      bus.source.tlast  <= start + BYTES >= frame.size();
      bus.source.tvalid <= 1;
      do @(bus.source); while (bus.source.tready !== 1 && !bus.source.rst);
    end
    bus.source.tvalid <= 0;
    bus.busy = 0;
  endtask
endclass

// Collects the frames that the design sends. It drives nothing, so tie tready high or drive it yourself.
class rdma_axis_monitor #(
    int BYTES = 64
) extends rdma_frame_monitor;
  local virtual rdma_axis_monitor_if #(BYTES) bus;

  function new(virtual rdma_axis_monitor_if #(BYTES) out_of_design);
    bus = out_of_design;
  endfunction

  virtual task receive(output rdma_bytes_t frame);
    byte unsigned so_far[$];
    bit is_whole = 0;
    while (!is_whole) begin
      @(bus.sink);
      if (bus.sink.rst) so_far.delete();
      else if (bus.sink.tvalid && bus.sink.tready) begin
        for (int lane = 0; lane < BYTES; lane++) if (bus.sink.tkeep[lane]) so_far.push_back(bus.sink.tdata[8*lane+:8]);
        is_whole = bus.sink.tlast;
      end
    end
    frame = new[so_far.size()];
    foreach (frame[i]) frame[i] = so_far[i];
  endtask
endclass
