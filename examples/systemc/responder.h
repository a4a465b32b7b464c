// A loosely timed MetaRoCE 1.0 responder for RDMA Write over IPv6, with one QP and no tags.
// It answers every data packet.
#ifndef RESPONDER_H
#define RESPONDER_H

#include <array>
#include <functional>
#include <set>

#include "packets.h"
#include "rdma_adapter.h"

constexpr unsigned LINK_GBPS = 400, FLOWS = 8;

// Sections 4.2.3 and 4.9: which FSNs of a flow have been delivered.
struct flow_tracker {
    uint16_t cumulative = 0xFFFF;
    uint64_t vector = 0;  // Bit 0 is the FSN after the cumulative one.

    bool is_fresh(uint16_t fsn) const;
    uint16_t highest() const { return vector ? cumulative + 64 - __builtin_clzll(vector) : cumulative; }
    void deliver(uint16_t fsn, uint16_t una);
};

// Section 4.2.4: the last message up to which all have been delivered.
struct message_tracker {
    uint16_t cdmsn = 0xFFFF;
    std::map<uint16_t, uint64_t> bytes_delivered;
    std::set<uint16_t> whole;

    bool is_in_range(uint16_t msn) const { return uint16_t(msn - cdmsn - 1) < 16; }
    void deliver(uint16_t msn, uint32_t length, uint32_t message_length);
};

class responder : public sc_core::sc_module {
   public:
    tlm_utils::simple_target_socket<responder> rx{"rx"};
    tlm_utils::simple_initiator_socket<responder> tx{"tx"}, dma{"dma"};
    std::function<void(const std::string &event)> interrupt;

    // What the driver sets, with the values after a reset.
    struct registers {
        bytes mac, ip;
        uint32_t udp_port = 2766, ack_dscp = 46, hrnr_backoff = 2, rx_flow_count = FLOWS, mtu = 4096;
        uint32_t initial_rx_msn = 0, qpn = 0, peer_qpn = 0, pd = 0;
        std::string state;  // "" while there is no QP.
        std::map<uint32_t, rdma::region> regions;
    } held;

    explicit responder(sc_core::sc_module_name name);
    // Forget all sequence numbers.
    void start_afresh();

   private:
    void receive(tlm::tlm_generic_payload &frame, sc_core::sc_time &delay);
    bool is_for_us(const request &packet) const;
    std::optional<uint8_t> take(request &packet);
    bool is_writable(const request &packet) const;
    acknowledgment answer(const request &packet, uint8_t refusal) const;

    std::array<flow_tracker, FLOWS> flows_;
    message_tracker messages_;
};

#endif
