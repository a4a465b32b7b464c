// The responder's driver: from the suite's verbs to its pins.
class responder_adapter extends rdma_adapter;
  localparam bit [1:0] ABSENT = 0, NOT_YET_READY = 1, READY = 2, NO_LONGER_READY = 3;

  string qp_name;
  rdma_qp_state_e present_state;

  virtual function string profiles();
    return {
      "[{\"protocol\": \"metaroce\", \"name\": \"Example Verilog write responder\", \"roles\": [\"responder\"],",
      "  \"features\": [\"write\", \"ipv6\", \"unpadded_payloads\"],",
      "  \"parameters\": {\"mtus\": [256, 512, 1024, 2048, 4096], \"reaction_ns\": 1500,",
      $sformatf("\"link_gbps\": %0d, ", LINK_GBPS),
      $sformatf("\"max_rx_flows\": %0d, \"default_rx_flow_count\": %0d}}]", FLOWS, FLOWS)
    };
  endfunction

  virtual function bit has_setting(string name);
    case (name)
      "udp_port", "ack_dscp", "hrnr_backoff", "flow_count", "rx_flow_count", "mtu", "initial_rx_msn": return 1;
      "brnr_backoff", "data_dscp", "tx_flow_count": return 1;  // These govern only packets that it never sends.
      default: return 0;
    endcase
  endfunction

  virtual task reset(rdma_reset_t request);
    for (int place = 0; place < 256; place++) dut.regions.entries[place] = 0;
    mac = request.ports[0].mac;
    ip = request.ports[0].ipv6;
    own_qpn = 'h100 + request.seed % 'h1000;
    {peer_qpn, domain, connections, initial_rx_msn} = '0;
    udp_port = 2766;
    ack_dscp = 46;
    hrnr_backoff = 2;
    rx_flow_count = 12'(FLOWS);
    mtu = 4096;
    // The suite may call at the very instant of a rising edge, so the reset lasts over a further one.
    rst <= 1;
    repeat (2) @(negedge clk);
    qp_state = ABSENT;
    rst <= 0;
  endtask

  virtual task register_region(inout rdma_region_t region);
    dut.regions.entries[region.rkey[7:0]] = {
      region.remote_write, region.pd[15:0], region.rkey, region.length[31:0], region.address
    };
  endtask

  virtual task deregister_region(rdma_region_t region);
    dut.regions.entries[region.rkey[7:0]] = 0;
  endtask

  virtual task configure(string qp, rdma_arguments settings);
    rdma_u64_t flows = settings.number("rx_flow_count", settings.number("flow_count", 64'(rx_flow_count)));
    if (flows < 1 || flows > 64'(FLOWS)) begin
      refuse($sformatf("a QP has 1 to %0d flows", FLOWS));
      return;
    end
    rx_flow_count = 12'(flows);
    if (settings.has("udp_port")) udp_port = 16'(settings.number("udp_port"));
    if (settings.has("ack_dscp")) ack_dscp = 6'(settings.number("ack_dscp"));
    if (settings.has("hrnr_backoff")) hrnr_backoff = 4'(settings.number("hrnr_backoff"));
    if (settings.has("mtu")) mtu = 16'(settings.number("mtu"));
    if (settings.has("initial_rx_msn")) initial_rx_msn = 16'(settings.number("initial_rx_msn"));
  endtask

  virtual task create_qp(rdma_qp_t qp, rdma_arguments settings, output int unsigned qpn);
    if (qp_state != ABSENT || {qp.parent, qp.send_cq, qp.recv_cq, qp.srq} != "") begin
      unsupported("further QPs, tags or named queues");
      return;
    end
    qp_name = qp.name;
    own_qpn++;
    qpn = own_qpn;
    domain = qp.pd[15:0];
    enter(RDMA_QPS_INIT);
    configure(qp.name, settings);
  endtask

  virtual task connect_qp(rdma_connection_t connection, rdma_arguments settings);
    peer_qpn = connection.peer_qpn;
    connections++;
    enter(connection.state);
    configure(connection.qp, settings);
  endtask

  virtual task set_state(string qp, rdma_qp_state_e state);
    if (qp_state == NO_LONGER_READY && state inside {RDMA_QPS_RTR, RDMA_QPS_RTS})
      refuse("reset the QP and connect it again");
    else enter(state);
  endtask

  virtual task query_qp(string qp, output rdma_qp_state_e state);
    state = present_state;
  endtask

  virtual task destroy_qp(string qp);
    qp_state = ABSENT;
  endtask

  function void on_access_error();
    raise_event("qp_access_error", qp_name);
  endfunction

  function void on_request_error();
    raise_event("qp_request_error", qp_name);
    enter(RDMA_QPS_ERROR);
  endfunction

  local function void enter(rdma_qp_state_e state);
    present_state = state;
    case (state)
      RDMA_QPS_INIT: qp_state = NOT_YET_READY;
      RDMA_QPS_RTR, RDMA_QPS_RTS: qp_state = READY;
      default: qp_state = NO_LONGER_READY;
    endcase
  endfunction
endclass
