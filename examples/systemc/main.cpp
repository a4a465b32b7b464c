// The responder's driver: from the suite's verbs to its registers.
#include "responder.h"

using namespace sc_core;

class responder_adapter : public rdma::adapter {
   public:
    responder_adapter(sc_module_name name, responder &nic) : rdma::adapter(name, LINK_GBPS), nic_(nic) {
        to_nic[0].bind(nic.rx);
        nic.tx.bind(from_nic[0]);
        nic.dma.bind(memory);
        nic.interrupt = [this](const std::string &event) { raise_event(event, qp_name_); };
    }

   private:
    std::string profiles() override {
        return R"([{
            "protocol": "metaroce", "name": "Example SystemC write responder", "roles": ["responder"],
            "features": ["write", "ipv6", "unpadded_payloads"],
            "parameters": {"mtus": [256, 512, 1024, 2048, 4096], "max_rx_flows": 8, "default_rx_flow_count": 8}
        }])";
    }

    bool has_setting(const std::string &name) override {
        // The last three govern only packets that the model never sends.
        return registers_.count(name) || name == "brnr_backoff" || name == "data_dscp" || name == "tx_flow_count";
    }

    void reset(const rdma::reset_request &request) override {
        nic_.held = {};
        nic_.held.mac = request.ports[0].mac;
        nic_.held.ip = request.ports[0].ipv6;
        nic_.held.qpn = 0x100 + request.seed % 0x1000;
        nic_.start_afresh();
    }

    void register_region(rdma::region &added) override { nic_.held.regions[added.rkey] = added; }

    void deregister_region(const rdma::region &removed) override { nic_.held.regions.erase(removed.rkey); }

    void configure(const std::string &, const rdma::arguments &settings) override {
        uint64_t flows = settings.number("rx_flow_count", settings.number("flow_count", 1));
        if (flows < 1 || flows > FLOWS) throw rdma::refused("a QP has 1 to 8 flows");
        for (auto [name, value] : registers_) *value = settings.number(name, *value);
    }

    uint32_t create_qp(const rdma::qp_request &qp, const rdma::arguments &settings) override {
        if (nic_.held.state != "" || qp.parent + qp.send_cq + qp.recv_cq + qp.srq != "")
            throw rdma::unsupported("further QPs, tags or named queues");
        configure(qp.name, settings);
        qp_name_ = qp.name;
        nic_.held.pd = qp.pd;
        nic_.held.state = "init";
        return ++nic_.held.qpn;
    }

    void connect_qp(const rdma::connection &request, const rdma::arguments &settings) override {
        configure(request.qp, settings);
        nic_.held.peer_qpn = request.peer_qpn;
        nic_.held.state = request.state;
        nic_.start_afresh();
    }

    void set_state(const std::string &, const std::string &state) override {
        bool has_stopped = nic_.held.state == "error" || nic_.held.state == "reset";
        if (has_stopped && (state == "rtr" || state == "rts")) throw rdma::refused("reset the QP and connect it again");
        nic_.held.state = state;
    }

    std::string query_qp(const std::string &) override { return nic_.held.state; }

    void destroy_qp(const std::string &) override { nic_.held.state = ""; }

    responder &nic_;
    std::string qp_name_;
    const std::map<std::string, uint32_t *> registers_ = {
        {"udp_port", &nic_.held.udp_port},
        {"ack_dscp", &nic_.held.ack_dscp},
        {"hrnr_backoff", &nic_.held.hrnr_backoff},
        {"flow_count", &nic_.held.rx_flow_count},
        {"rx_flow_count", &nic_.held.rx_flow_count},
        {"mtu", &nic_.held.mtu},
        {"initial_rx_msn", &nic_.held.initial_rx_msn},
    };
};

int sc_main(int, char *[]) {
    responder nic("nic");
    responder_adapter adapter("adapter", nic);
    sc_start();
    return 0;
}
