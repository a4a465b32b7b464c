#include "responder.h"

using namespace sc_core;

enum statuses : uint8_t {
    IN_ORDER = 0x00,
    OUT_OF_ORDER = 0x01,
    HRNR = 0x20,
    FLOW_UNSUPPORTED = 0x60,
    INVALID_REQUEST = 0x61,
    ADDRESS_INVALID = 0x62,
    OPERATIONAL_ERROR = 0x63,
};
constexpr uint8_t NOT_REFUSED = 0;
constexpr int PIPELINE_NS = 200;

bool flow_tracker::is_fresh(uint16_t fsn) const {
    uint16_t offset = fsn - cumulative - 1;
    return offset < 64 && !(vector >> offset & 1);
}

void flow_tracker::deliver(uint16_t fsn, uint16_t una) {
    uint16_t offset = fsn - cumulative - 1, cleared = una - cumulative - 1;
    vector |= uint64_t(1) << offset;
    if (cleared <= offset) {
        vector >>= cleared;
        cumulative += cleared;
    }
    for (; vector & 1; vector >>= 1) cumulative++;
}

void message_tracker::deliver(uint16_t msn, uint32_t length, uint32_t message_length) {
    if ((bytes_delivered[msn] += length) < message_length) return;
    bytes_delivered.erase(msn);
    whole.insert(msn);
    while (whole.erase(cdmsn + 1)) cdmsn++;
}

responder::responder(sc_module_name name) : sc_module(name) { rx.register_b_transport(this, &responder::receive); }

void responder::start_afresh() {
    flows_ = {};
    messages_ = {};
    messages_.cdmsn = held.initial_rx_msn - 1;
}

void responder::receive(tlm::tlm_generic_payload &frame, sc_time &delay) {
    frame.set_response_status(tlm::TLM_OK_RESPONSE);
    auto packet = parse(bytes(frame.get_data_ptr(), frame.get_data_ptr() + frame.get_data_length()));
    auto refusal = packet && is_for_us(*packet) ? take(*packet) : std::nullopt;
    if (!refusal) return;
    bytes ack = build(answer(*packet, *refusal));
    // The pipeline delays the answer, but does not hold up the next frame.
    sc_time latency = delay + sc_time(PIPELINE_NS, SC_NS);
    rdma::transport(tx, tlm::TLM_WRITE_COMMAND, 0, ack.data(), ack.size(), latency);
}

bool responder::is_for_us(const request &packet) const {
    // This end asks nothing, so it awaits no answer.
    for (uint8_t opcode : {ACK, RNR_CANCEL, READ_RESPONSE, ATOMIC_ACK})
        if (packet.opcode == opcode) return false;
    const endpoint &to = packet.destination;
    return to.mac == held.mac && to.ip == held.ip && to.udp_port == held.udp_port;
}

// The checks of section 8.1.5, and then those of section 5.5, in their order. Nothing means that there is no answer.
std::optional<uint8_t> responder::take(request &packet) {
    uint8_t not_ready = HRNR | held.hrnr_backoff;
    if (packet.destination.qpn != held.qpn || held.state == "" || held.state == "init") return not_ready;
    if (held.state == "error" || held.state == "reset") return OPERATIONAL_ERROR;
    if (packet.source.qpn != held.peer_qpn) return {};
    if (packet.flow >= held.rx_flow_count) return FLOW_UNSUPPORTED;
    if (packet.has_meth && !flows_[packet.flow].is_fresh(packet.fsn)) return NOT_REFUSED;
    if (packet.opcode != WRITE || packet.message_length == 0) {
        held.state = "error";
        interrupt("qp_request_error");
        return INVALID_REQUEST;
    }
    if (packet.tag != 0) return OPERATIONAL_ERROR;
    if (!messages_.is_in_range(packet.msn)) return not_ready;
    if (!is_writable(packet)) {
        interrupt("qp_access_error");
        return ADDRESS_INVALID;
    }
    uint32_t offset = packet.posn * held.mtu, length = std::min(held.mtu, packet.message_length - offset);
    // Section 5.2.5: up to three bytes too many are padding that was not disclosed.
    size_t carried = packet.payload.size(), longest = length + (packet.pad ? 0 : 3);
    if (offset >= packet.message_length || carried < length || carried > longest) return INVALID_REQUEST;

    sc_time posted;
    if (!rdma::transport(dma, tlm::TLM_WRITE_COMMAND, packet.address + offset, packet.payload.data(), length, posted))
        SC_REPORT_ERROR(name(), "host memory refused a write");
    flows_[packet.flow].deliver(packet.fsn, packet.una);
    messages_.deliver(packet.msn, length, packet.message_length);
    return NOT_REFUSED;
}

// Section 5.5.1: whether the packet's key lets it write the whole message.
bool responder::is_writable(const request &packet) const {
    auto found = held.regions.find(packet.key);
    if (found == held.regions.end()) return false;
    const rdma::region &region = found->second;
    uint64_t offset = packet.address - region.address;
    return region.access.count("remote_write") && region.pd == held.pd && offset <= region.length &&
           packet.message_length <= region.length - offset;
}

// Table 8.5.
acknowledgment responder::answer(const request &packet, uint8_t refusal) const {
    const flow_tracker &flow = flows_[packet.flow % FLOWS];
    acknowledgment ack{};
    ack.source = packet.destination;
    ack.destination = packet.source;
    std::swap(ack.source.udp_port, ack.destination.udp_port);
    ack.dscp = held.ack_dscp;
    ack.echoes_mark = packet.is_marked;
    ack.flow = packet.flow;
    ack.timestamp = packet.timestamp;
    ack.cumulative = flow.cumulative;
    ack.highest = flow.highest();
    ack.msn = messages_.cdmsn;
    if (refusal == NOT_REFUSED) {
        ack.status = flow.vector ? OUT_OF_ORDER : IN_ORDER;
        ack.rate_hint = LINK_GBPS;
        if (flow.vector) ack.vector = flow.vector;
        return ack;
    }
    ack.status = refusal;
    ack.rate_hint = refusal == FLOW_UNSUPPORTED ? held.rx_flow_count : 0;
    if (packet.has_meth) {
        ack.tag = packet.tag;
        ack.cumulative = ack.highest = packet.fsn;
        ack.msn = packet.msn;
    }
    return ack;
}
