// Connects a SystemC NIC model to rdma-conformance. shim/rdma_adapter.h lists all the functions that you can override.
//
// This skeleton passes `rdma-conform init --check`, but drops every frame. Replace `nic` with your own model.
#include "rdma_adapter.h"

using namespace sc_core;

constexpr unsigned LINK_GBPS = 400;  // As in the profile.

struct nic : sc_module {
    tlm_utils::simple_target_socket<nic> rx{"rx"};
    tlm_utils::simple_initiator_socket<nic> tx{"tx"}, dma{"dma"};
    std::map<std::string, uint32_t> qp_numbers;

    explicit nic(sc_module_name name) : sc_module(name) { rx.register_b_transport(this, &nic::receive); }

    // An Ethernet frame has arrived. rdma::transport(tx, ...) sends one, and rdma::transport(dma, ...) reaches memory.
    void receive(tlm::tlm_generic_payload &frame, sc_time &) { frame.set_response_status(tlm::TLM_OK_RESPONSE); }
};

// For a requester, override post_send. For a responder that accepts sends or immediate data, override post_recv.
struct nic_adapter : rdma::adapter {
    nic &model;

    nic_adapter(sc_module_name name, nic &attached) : rdma::adapter(name, LINK_GBPS), model(attached) {
        to_nic[0].bind(model.rx);
        model.tx.bind(from_nic[0]);
        model.dma.bind(memory);
    }

    // The rest of the profile comes from profile.yaml, which you pass with --profile.
    std::string profiles() override { return R"([{"protocol": "@PROTOCOL@"}])"; }

    // `rdma-conform spec names settings` lists them all.
    bool has_setting(const std::string &name) override { return name == "mtu"; }

    // The request has the addresses that each port must use.
    void reset(const rdma::reset_request &) override { model.qp_numbers.clear(); }

    void register_region(rdma::region &) override {}

    uint32_t create_qp(const rdma::qp_request &qp, const rdma::arguments &) override {
        if (!qp.parent.empty()) throw rdma::unsupported("tags");
        uint32_t qpn = 0x100 + model.qp_numbers.size();
        return model.qp_numbers[qp.name] = qpn;
    }

    // The MTU is settings.number("mtu", 4096).
    void connect_qp(const rdma::connection &, const rdma::arguments & /*settings*/) override {}
};

int sc_main(int, char *[]) {
    nic model("nic");
    nic_adapter adapter("adapter", model);
    sc_start();
    return 0;
}
