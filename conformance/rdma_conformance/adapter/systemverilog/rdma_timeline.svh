// Something that the design did, until the suite's clock reaches it.
virtual class rdma_output;
  rdma_u64_t at;  // In the simulator's nanoseconds.
  pure virtual function void emit(chandle shim, rdma_u64_t suite_time);
endclass

class rdma_frame_output extends rdma_output;
  int port;
  rdma_bytes_t frame;

  virtual function void emit(chandle shim, rdma_u64_t suite_time);
    rdma_stage(frame);
    rdma_dpi_emit_frame(shim, suite_time, port, frame.size());
  endfunction
endclass

class rdma_completion_output extends rdma_output;
  rdma_completion_t entry;
  bit is_polled;

  virtual function void emit(chandle shim, rdma_u64_t suite_time);
    string side = "send", status = rdma_word(entry.status.name());
    if (entry.is_recv) side = "recv";
    if (is_polled) rdma_reply_completion(shim, suite_time, entry.qp, side, entry.id, status);
    else rdma_emit_completion(shim, suite_time, entry.qp, side, entry.id, status);
    if (entry.status != RDMA_WC_SUCCESS) return;
    rdma_detail_text(shim, "opcode", rdma_word(entry.opcode.name()));
    if (!entry.is_recv) return;
    rdma_detail_number(shim, "length", 64'(entry.length));
    if (entry.opcode inside {RDMA_WR_WRITE_IMM, RDMA_WR_SEND_IMM, RDMA_WR_READ_IMM})
      rdma_detail_number(shim, "immediate", 64'(entry.immediate));
    if (entry.opcode == RDMA_WR_SEND_INVALIDATE)
      rdma_detail_number(shim, "invalidated_rkey", 64'(entry.invalidated_rkey));
    if (entry.solicited) rdma_detail_flag(shim, "solicited");
  endfunction
endclass

class rdma_event_output extends rdma_output;
  string name, kind, object;

  virtual function void emit(chandle shim, rdma_u64_t suite_time);
    rdma_emit_event(shim, suite_time, name);
    if (object != "") rdma_detail_text(shim, kind, object);
  endfunction
endclass

// Keeps the suite's clock and the simulator's together: simulator time = epoch + suite time.
//
// The suite's clock moves only in `advance`, but an adapter's task may take simulated time. The simulator is then
// ahead. What the design does meanwhile is held until the suite has caught up, and a frame that the suite delivers
// meanwhile goes in late. So the design can seem slower than it is, but never faster. Until a vector's first
// stimulus or output the epoch moves instead, so that setting a vector up costs nothing.
class rdma_timeline;
  rdma_u64_t epoch;
  rdma_u64_t now;  // The suite's time.

  local bit has_started;
  local rdma_output held[$];  // In order of time.
  local event woken;
  local int log_file;

  function rdma_u64_t simulator_ns();
    return $time / 1000;
  endfunction

  // Add a line with the simulator's time to the vector's frames.log.
  function void log(string text);
    if (log_file == 0) return;
    $fdisplay(log_file, "%12d.%03d ns  %s", simulator_ns(), $time % 1000, text);
    $fflush(log_file);
  endfunction

  function void hold(rdma_output added, rdma_u64_t at);
    int place = held.size();
    added.at = at;
    while (place > 0 && held[place-1].at > at) place--;
    if (place == held.size()) held.push_back(added);
    else held.insert(place, added);
    has_started = 1;
    ->woken;
  endfunction

  task begin_vector(string folder);
    if (log_file != 0) $fclose(log_file);
    rdma_dpi_make_folder(folder);
    log_file = $fopen({folder, "/frames.log"}, "w");
    #(1000 - $time % 1000);
    held.delete();
    now = 0;
    has_started = 0;
    epoch = simulator_ns();
  endtask

  // From here on the epoch is fixed.
  function void start();
    has_started = 1;
  endfunction

  // Call after each operation. Returns whether the epoch has moved.
  function bit skip_set_up_time();
    if (has_started || epoch == simulator_ns()) return 0;
    epoch = simulator_ns();
    return 1;
  endfunction

  // Run until that time of the suite's, or until the first output, and emit all output up to there.
  task advance(chandle shim, rdma_u64_t limit);
    if (limit > 0) start();
    while (simulator_ns() < stop_time(limit)) sleep_until(stop_time(limit));
    now = stop_time(limit) - epoch;
    while (held.size() > 0 && held[0].at <= epoch + now) begin
      rdma_output first = held.pop_front();
      first.emit(shim, first.at - epoch);
    end
  endtask

  local function rdma_u64_t stop_time(rdma_u64_t limit);
    if (held.size() > 0 && held[0].at < epoch + limit) return held[0].at;
    return epoch + limit;
  endfunction

  // New output ends the sleep early. Its alarm then wakes a later sleep, which `advance` simply begins again.
  local task sleep_until(rdma_u64_t ns);
    rdma_u64_t delay = ns * 1000 - $time;
    fork
      begin
        #(delay);
        ->woken;
      end
    join_none
    @(woken);
  endtask
endclass
