// Takes the suite's operations one at a time. It carries out those for time, frames and memory itself, and calls the
// adapter for the others.
class rdma_dispatcher;
  rdma_port ports[];
  // Set this if the testbench records all signals in rdma_waveform_file() whenever that is not "". The suite then
  // repeats a failing vector in a simulator of its own, and the report links the waveform.
  bit records_waveforms;

  local rdma_adapter adapter;
  local rdma_timeline timeline;
  local chandle shim;
  local rdma_arguments op, settings;
  local rdma_region_t regions[string];
  local int unsigned next_key;

  // `link_gbps` and `port_count` are those of the profile.
  function new(rdma_adapter design_adapter, int link_gbps, int port_count = 1);
    adapter = design_adapter;
    timeline = adapter.timeline;
    ports = new[port_count];
    foreach (ports[i]) ports[i] = new(timeline, i, link_gbps);
  endfunction

  // Returns when the suite is done. It connects to $RDMA_CONFORM_CONNECT, or else reads standard input.
  task serve();
    shim = rdma_open("");
    adapter.shim = shim;
    op = new(shim);
    settings = new(shim, "settings");
    while (rdma_next(shim) != 0) begin
      check_settings();
      if (rdma_failed(shim) == 0) carry_out(op.text("op"));
      if (timeline.skip_set_up_time()) rdma_reply_number(shim, "epoch", timeline.epoch);
    end
    rdma_close(shim);
  endtask

  local function void check_settings();
    rdma_words_t names = settings.names();
    foreach (names[i]) if (!adapter.has_setting(names[i])) adapter.unsupported({"the setting ", names[i]});
  endfunction

  local task carry_out(string name);
    case (name)
      "advance": advance();
      "deliver": deliver();
      "hello": hello();
      "reset": reset();
      "allocate", "write_memory", "read_memory": adapter.memory.serve(shim);
      "register": register_region();
      "deregister": deregister_region();
      "create_qp": create_qp();
      "connect": connect_qp();
      "post_send": post_send();
      "post_recv": post_recv();
      "configure": adapter.configure(op.text("qp"), settings);
      "set_state": adapter.set_state(op.text("qp"), wanted_state());
      "query_qp": query_qp();
      "destroy_qp": adapter.destroy_qp(op.text("qp"));
      "create_cq": adapter.create_cq(op.text("cq"), word("depth"));
      "poll_cq": poll_cq();
      "create_srq": adapter.create_srq(op.text("srq"), word("depth"), word("pd"));
      "counters": counters();
      "set_port": adapter.set_port(word("port"), word("up") != 0);
      "control": control();
      default: adapter.unsupported({"the operation ", name});
    endcase
  endtask

  local task advance();
    timeline.advance(shim, op.number("until"));
    rdma_reply_number(shim, "now", timeline.now);
  endtask

  local function void deliver();
    timeline.start();
    while (rdma_next_item(shim, "frames") != 0) begin
      int port = word("port");
      if (port >= ports.size()) $fatal(1, "the profile has more ports than the %0d of rdma_dispatcher", ports.size());
      ports[port].deliver(op.bytes("frame"));
    end
  endfunction

  local function void hello();
    rdma_reply_number(shim, "version", 1);
    rdma_reply_json(shim, "profiles", adapter.profiles());
    rdma_reply_json(shim, "attached", "\"rtl\"");
    if (records_waveforms) rdma_reply_json(shim, "waveforms", "true");
  endfunction

  local task reset();
    rdma_reset_t request;
    request.protocol = op.text("protocol");
    request.vector = op.text("vector");
    request.seed = word("seed");
    while (rdma_next_item(shim, "ports") != 0) begin
      rdma_addresses_t addresses;
      addresses.mac  = 48'(op.address("mac"));
      addresses.ipv4 = 32'(op.address("ipv4"));
      addresses.ipv6 = op.address("ipv6");
      request.ports.push_back(addresses);
    end
    foreach (ports[i]) ports[i].clear();
    adapter.memory.retire();
    adapter.reset(request);
    // Again, since the design may have sent more before its reset took effect.
    foreach (ports[i]) ports[i].clear();
    adapter.memory.clear_if_retired();
    regions.delete();
    next_key = 'h5A00;
    timeline.begin_vector(op.text("dir"));
    rdma_reply_number(shim, "epoch", timeline.epoch);
  endtask

  local task register_region();
    rdma_region_t region;
    region.name = op.text("region");
    region.length = op.number("length");
    region.address = adapter.memory.address_of(op.text("buffer"), op.number("offset"), region.length);
    region.pd = word("pd");
    region.local_write = op.lists("access", "local_write");
    region.remote_write = op.lists("access", "remote_write");
    region.remote_read = op.lists("access", "remote_read");
    region.remote_atomic = op.lists("access", "remote_atomic");
    region.remote_invalidate = op.lists("access", "remote_invalidate");
    region.rkey = next_key++;
    if (region.address == 0) adapter.refuse("no buffer holds these bytes");
    else adapter.register_region(region);
    if (rdma_failed(shim) != 0) return;
    regions[region.name] = region;
    rdma_reply_number(shim, "rkey", 64'(region.rkey));
  endtask

  // The region stays in `regions`, as a later work request may still name it.
  local task deregister_region();
    string name = op.text("region");
    if (regions.exists(name) != 0) adapter.deregister_region(regions[name]);
    else adapter.refuse({"there is no region ", name});
  endtask

  local task create_qp();
    rdma_qp_t qp;
    int unsigned qpn;
    qp.name = op.text("qp");
    qp.pd = word("pd");
    qp.send_depth = word("send_depth");
    qp.recv_depth = word("recv_depth");
    qp.send_cq = op.text("send_cq");
    qp.recv_cq = op.text("recv_cq");
    qp.srq = op.text("srq");
    qp.parent = op.text("parent");
    qp.tag = word("tag");
    adapter.create_qp(qp, settings, qpn);
    if (rdma_failed(shim) == 0) rdma_reply_number(shim, "qpn", 64'(qpn));
  endtask

  local task connect_qp();
    rdma_connection_t connection;
    connection.qp = op.text("qp");
    connection.peer_qpn = word("peer_qpn");
    connection.encapsulation = op.text("encapsulation");
    connection.state = wanted_state();
    while (rdma_next_item(shim, "paths") != 0) begin
      rdma_path_t path;
      path.port = word("port");
      path.mac  = 48'(op.address("mac"));
      path.ip   = op.address("ip");
      connection.paths.push_back(path);
    end
    adapter.connect_qp(connection, settings);
  endtask

  local task post_send();
    rdma_send_t request;
    rdma_opcode_e opcode = RDMA_WR_WRITE;
    repeat (opcode.num()) if (rdma_word(opcode.name()) != op.text("opcode")) opcode = opcode.next();
    request.opcode = opcode;
    request.qp = op.text("qp");
    request.id = op.number("id");
    request.data = local_data();
    request.remote_address = op.number("remote_address");
    request.compare = op.number("compare");
    request.operand = op.number("operand");
    request.rkey = word("rkey");
    request.immediate = word("immediate");
    request.invalidate_rkey = word("invalidate_rkey");
    request.fence = op.lists("flags", "fence");
    request.completion_fence = op.lists("flags", "completion_fence");
    request.solicited = op.lists("flags", "solicited");
    request.unsignalled = op.lists("flags", "unsignalled");
    timeline.start();
    if (rdma_word(opcode.name()) == op.text("opcode")) adapter.post_send(request);
    else adapter.unsupported({"the opcode ", op.text("opcode")});
  endtask

  local task post_recv();
    rdma_recv_t request;
    request.qp   = op.text("qp");
    request.srq  = op.text("srq");
    request.id   = op.number("id");
    request.data = local_data();
    adapter.post_recv(request);
  endtask

  local task query_qp();
    rdma_qp_state_e state;
    adapter.query_qp(op.text("qp"), state);
    if (rdma_failed(shim) == 0) rdma_reply_text(shim, "state", rdma_word(state.name()));
  endtask

  local task poll_cq();
    rdma_completions_t completions;
    rdma_completion_output polled = new();
    adapter.poll_cq(op.text("cq"), completions);
    if (rdma_failed(shim) != 0) return;
    rdma_reply_json(shim, "completions", "[]");
    polled.is_polled = 1;
    foreach (completions[i]) begin
      polled.entry = completions[i];
      polled.emit(shim, timeline.now);
    end
  endtask

  local task counters();
    rdma_values_t values;
    adapter.counters(op.text("qp"), values);
    if (rdma_failed(shim) != 0) return;
    rdma_reply_json(shim, "counters", "{}");
    foreach (values[name]) rdma_reply_counter(shim, name, values[name]);
  endtask

  local task control();
    rdma_arguments arguments = new(shim, "arguments");
    adapter.control(op.text("call"), arguments);
  endtask

  // An argument of 32 bits.
  local function int unsigned word(string name);
    return 32'(op.number(name));
  endfunction

  // RTS unless the operation names another.
  local function rdma_qp_state_e wanted_state();
    rdma_qp_state_e state = RDMA_QPS_RTS;
    repeat (state.num()) if (rdma_word(state.name()) != op.text("state")) state = state.next();
    return state;
  endfunction

  local function rdma_local_t local_data();
    rdma_local_t data;
    data.region = op.text("local.region");
    data.length = op.number("local.length");
    if (regions.exists(data.region) != 0) begin
      data.address = regions[data.region].address + op.number("local.offset");
      data.key = regions[data.region].rkey;
    end
    return data;
  endfunction
endclass
