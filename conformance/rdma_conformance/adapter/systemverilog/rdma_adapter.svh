// Extend this class to map the suite's verbs onto your design. Each task is the operation of that name in the device
// protocol, and one that you leave alone is answered as unsupported. A task may take simulated time: see rdma_timeline.
virtual class rdma_adapter;
  rdma_host_memory memory;
  rdma_timeline timeline;
  chandle shim;  // For the calls of rdma_dpi.svh.

  function new();
    memory = new();
    timeline = new();
  endfunction

  // What every design has.

  // A JSON list with a profile for each protocol. The file given with --profile is laid over it.
  pure virtual function string profiles();
  // Whether the design honours this setting. An operation with any other setting does not reach your tasks.
  pure virtual function bit has_setting(string name);
  // Forget everything, and hold the streams' `rst` high over at least one clock edge.
  pure virtual task reset(rdma_reset_t request);
  // The region comes with a key that is unique. Replace it if the design chooses its own.
  pure virtual task register_region(inout rdma_region_t region);
  pure virtual task create_qp(rdma_qp_t qp, rdma_arguments settings, output int unsigned qpn);
  pure virtual task connect_qp(rdma_connection_t connection, rdma_arguments settings);

  // What a design may have.

  virtual task post_send(rdma_send_t request);
    unsupported("post_send");
  endtask

  virtual task post_recv(rdma_recv_t request);
    unsupported("post_recv");
  endtask

  // With "" for the QP, this and `counters` are about the whole device.
  virtual task configure(string qp, rdma_arguments settings);
    unsupported("configure");
  endtask

  virtual task counters(string qp, output rdma_values_t values);
    unsupported("counters");
  endtask

  virtual task set_state(string qp, rdma_qp_state_e state);
    unsupported("set_state");
  endtask

  virtual task query_qp(string qp, output rdma_qp_state_e state);
    unsupported("query_qp");
  endtask

  virtual task destroy_qp(string qp);
    unsupported("destroy_qp");
  endtask

  virtual task deregister_region(rdma_region_t region);
    unsupported("deregister");
  endtask

  virtual task create_cq(string cq, int unsigned depth);
    unsupported("create_cq");
  endtask

  virtual task poll_cq(string cq, output rdma_completions_t completions);
    unsupported("poll_cq");
  endtask

  virtual task create_srq(string srq, int unsigned depth, int unsigned pd);
    unsupported("create_srq");
  endtask

  virtual task set_port(int port, bit up);
    unsupported("set_port");
  endtask

  // Give the call's values with rdma_reply_number(shim, ...) and its like.
  virtual task control(string call, rdma_arguments arguments);
    unsupported({"the call ", call});
  endtask

  // Call one of these two from a task above, to fail its operation.

  // The design lacks this setting, opcode or feature.
  function void unsupported(string what);
    rdma_unsupported(shim, what);
  endfunction

  // The design has it, and rejects these arguments.
  function void refuse(string why);
    rdma_refuse(shim, why);
  endfunction

  // Call these from any process, at the moment at which the host could see it.

  // For a QP that has no named CQ. Other completions wait for poll_cq.
  function void complete(rdma_completion_t completion);
    rdma_completion_output added = new();
    added.entry = completion;
    timeline.hold(added, timeline.simulator_ns());
  endfunction

  // An asynchronous event, such as "qp_fatal". `kind` is "qp", "cq" or "srq", and `object` is that one's name.
  function void raise_event(string name, string object, string kind = "qp");
    rdma_event_output added = new();
    added.name = name;
    added.kind = kind;
    added.object = object;
    timeline.hold(added, timeline.simulator_ns());
  endfunction
endclass
