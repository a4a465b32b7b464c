// For test_libraries.py. The design sends each frame back, and is ready only in every other cycle.
// The adapter answers with what it was given, as "saw".
module harness #(
    parameter int BYTES = 64
);
  timeunit 1ns;
  timeprecision 1ps;
  import rdma_pkg::*;

  localparam int LINK_GBPS = 1;

  logic clk = 0, rst = 1, ready = 0;
  always #0.7 clk = !clk;
  always @(posedge clk) ready <= !ready;

  rdma_axis_driver_if #(BYTES) rx (.clk, .rst);
  rdma_axis_monitor_if #(BYTES) tx (.clk, .rst);
  assign {tx.tdata, tx.tkeep, tx.tlast, tx.tvalid} = {rx.tdata, rx.tkeep, rx.tlast, rx.tvalid};
  assign {rx.tready, tx.tready} = {ready, ready};

  class probe extends rdma_adapter;
    rdma_completions_t waiting;
    rdma_u64_t ring;

    function void saw(string text);
      rdma_reply_text(shim, "saw", text);
    endfunction

    virtual function string profiles();
      return "[]";
    endfunction

    virtual function bit has_setting(string name);
      return name == "mtu" || name == "remote_ports";
    endfunction

    virtual task reset(rdma_reset_t request);
      rdma_addresses_t port = request.ports[0];
      @(negedge clk) rst = 1;
      @(negedge clk) rst = 0;
      ring = memory.allocate(16);
      saw($sformatf("%s %0d %h %h %h", request.vector, request.seed, port.mac, port.ipv4, port.ipv6));
    endtask

    virtual task register_region(inout rdma_region_t region);
      saw($sformatf("%0d %0d %0d %0d %0d", region.address, region.length, region.pd, region.remote_read,
                    region.remote_write));
      region.rkey = 77;
    endtask

    virtual task create_qp(rdma_qp_t qp, rdma_arguments settings, output int unsigned qpn);
      #50 qpn = 9;
      saw($sformatf("%s %0d %0d %0d %s %s %s %s %0d", qp.name, qp.pd, qp.send_depth, qp.recv_depth, qp.send_cq,
                    qp.recv_cq, qp.srq, qp.parent, qp.tag));
    endtask

    virtual task connect_qp(rdma_connection_t connection, rdma_arguments settings);
      rdma_numbers_t remote_ports = settings.numbers("remote_ports");
      rdma_path_t path = connection.paths[1];
      saw($sformatf("%0d %s %s %0d %h %h %0d %0d", connection.peer_qpn, connection.encapsulation,
                    rdma_word(connection.state.name()), path.port, path.mac, path.ip[31:0],
                    settings.number("mtu", 4096), remote_ports[1]));
    endtask

    // Takes 100 ns, and reverses the local data by way of its ring.
    virtual task post_send(rdma_send_t request);
      rdma_completion_t done;
      rdma_bytes_t data;
      memory.write(ring, memory.read(request.data.address, int'(request.data.length)));
      data = memory.read(ring, int'(request.data.length));
      data.reverse();
      memory.write(request.data.address, data);
      saw($sformatf("%0d %0d %0d %0d %0d %0d %0d %0d %0d", request.data.key, request.remote_address, request.rkey,
                    request.immediate, request.invalidate_rkey, request.compare, request.operand, request.fence,
                    request.solicited));
      #100 done.qp = request.qp;
      done.id = request.id;
      done.opcode = request.opcode;
      complete(done);
    endtask

    virtual task post_recv(rdma_recv_t request);
      rdma_completion_t done;
      done.qp = request.srq;
      done.is_recv = 1;
      done.id = request.id;
      done.status = request.data.length == 0 ? RDMA_WC_LOC_LEN_ERR : RDMA_WC_SUCCESS;
      done.opcode = RDMA_WR_SEND_IMM;
      done.length = int'(request.data.length);
      done.solicited = 1;
      waiting.push_back(done);
    endtask

    virtual task poll_cq(string cq, output rdma_completions_t completions);
      completions = waiting;
      waiting.delete();
    endtask

    virtual task counters(string qp, output rdma_values_t values);
      if (qp != "") values[qp] = '1;
    endtask

    virtual task set_state(string qp, rdma_qp_state_e state);
      if (state == RDMA_QPS_ERROR) raise_event("qp_fatal", qp);
      else refuse(rdma_word(state.name()));
    endtask

    virtual task control(string call, rdma_arguments arguments);
      saw($sformatf("%s %0d", call, arguments.number("index")));
    endtask
  endclass

  probe adapter = new();
endmodule
