// Maps the suite's verbs onto the design's registers. shim/rdma_adapter.svh lists all the tasks that you can override.
// For a requester, override post_send. For a responder that accepts sends or immediate data, override post_recv.
//
// This skeleton passes `rdma-conform init --check`. Its register map is made up, so replace it with your own.
class nic_adapter extends rdma_adapter;
  localparam bit [15:0] MAC = 'h00, IP_HIGH = 'h08, IP_LOW = 'h10;
  localparam bit [15:0] REGION_KEY = 'h20, REGION_ADDRESS = 'h28, REGION_LENGTH = 'h30;
  localparam bit [15:0] QP_NUMBER = 'h40, QP_PEER = 'h48, QP_MTU = 'h50, QP_STATE = 'h58;

  int unsigned qp_numbers[string];

  virtual function string profiles();
    return "[{\"protocol\": \"@PROTOCOL@\"}]";  // The rest comes from profile.yaml.
  endfunction

  // `rdma-conform spec names settings` lists them all.
  virtual function bit has_setting(string name);
    return name == "mtu";
  endfunction

  virtual task reset(rdma_reset_t request);
    @(negedge clk) rst = 1;
    @(negedge clk) rst = 0;
    qp_numbers.delete();
    write_register(MAC, 64'(request.ports[0].mac));
    write_register(IP_HIGH, request.ports[0].ipv6[127:64]);
    write_register(IP_LOW, request.ports[0].ipv6[63:0]);
  endtask

  virtual task register_region(inout rdma_region_t region);
    write_register(REGION_KEY, 64'(region.rkey));
    write_register(REGION_ADDRESS, region.address);
    write_register(REGION_LENGTH, region.length);
  endtask

  virtual task create_qp(rdma_qp_t qp, rdma_arguments settings, output int unsigned qpn);
    if (qp.parent != "") unsupported("tags");
    qpn = 'h100 + qp_numbers.num();
    qp_numbers[qp.name] = qpn;
  endtask

  virtual task connect_qp(rdma_connection_t connection, rdma_arguments settings);
    write_register(QP_NUMBER, 64'(qp_numbers[connection.qp]));
    write_register(QP_PEER, 64'(connection.peer_qpn));
    write_register(QP_MTU, settings.number("mtu", 4096));
    write_register(QP_STATE, 64'(connection.state));
  endtask

  task write_register(bit [15:0] address, bit [63:0] data);
    @(negedge clk) {register_write, register_address, register_data} = {1'b1, address, data};
    @(negedge clk) register_write = 0;
  endtask
endclass
