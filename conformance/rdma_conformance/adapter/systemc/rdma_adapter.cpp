// The adapter's side towards the model: frames, host memory, completions and events.
#include "rdma_adapter.h"

namespace rdma {

using namespace sc_core;

constexpr size_t SHORTEST_FRAME = 60, FCS_PREAMBLE_AND_GAP = 24;

adapter::adapter(sc_module_name name, unsigned link_gbps, unsigned ports)
    : sc_module(name),
      to_nic("to_nic", ports),
      from_nic("from_nic", ports),
      memory("memory"),
      shim(rdma_open("")),
      link_gbps_(link_gbps),
      links_(ports),
      buffers_(rdma_memory_new()) {
    memory.register_b_transport(this, &adapter::access_memory);
    for (unsigned port = 0; port < ports; port++) {
        from_nic[port].register_b_transport(this, &adapter::take_frame, port);
        sc_spawn([this, port] { feed(port); });
    }
    sc_spawn([this] { serve(); });
}

adapter::~adapter() {
    rdma_memory_free(buffers_);
    rdma_close(shim);
}

void adapter::feed(unsigned port) {
    for (link &from = links_[port];;) {
        while (from.arrived.empty()) wait(from.has_arrived);
        bytes frame = std::move(from.arrived.front());
        from.arrived.pop_front();
        sc_time delay;
        // An error response is a frame that the NIC has dropped, which the vectors judge.
        transport(to_nic[port], tlm::TLM_WRITE_COMMAND, 0, frame.data(), frame.size(), delay);
        wait(delay);
    }
}

void adapter::take_frame(int port, tlm::tlm_generic_payload &payload, sc_time &delay) {
    if (!payload.is_write()) return payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
    if (payload.get_byte_enable_ptr()) return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    bytes frame(payload.get_data_ptr(), payload.get_data_ptr() + payload.get_data_length());
    uint64_t leaves = std::max(timeline::kernel_ns(delay), links_[port].free_at);
    uint64_t bits = 8 * (std::max(frame.size(), SHORTEST_FRAME) + FCS_PREAMBLE_AND_GAP);
    links_[port].free_at = leaves + (bits + link_gbps_ - 1) / link_gbps_;
    timeline_.hold(leaves, [this, port, frame](uint64_t time) {
        rdma_emit_frame(shim, time, port, frame.data(), frame.size());
    });
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

void adapter::access_memory(int, tlm::tlm_generic_payload &payload, sc_time &) {
    unsigned length = payload.get_data_length();
    uint8_t *host = host_bytes(payload.get_address(), length), *data = payload.get_data_ptr();
    if (!host) return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    // Many models leave the streaming width at 0, which is taken to mean no streaming.
    unsigned width = payload.get_streaming_width();
    if (width && width < length) return payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    const uint8_t *enables = payload.get_byte_enable_ptr();
    if (enables && !payload.get_byte_enable_length())
        return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    for (unsigned i = 0; i < length; i++) {
        if (enables && enables[i % payload.get_byte_enable_length()] != TLM_BYTE_ENABLED) continue;
        if (payload.is_write()) host[i] = data[i];
        if (payload.is_read()) data[i] = host[i];
    }
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

uint64_t adapter::allocate(uint64_t length) {
    clear_retired_memory();
    uint64_t address = rdma_memory_allocate(buffers_, length);
    if (!address) throw refused("host memory is full");
    return address;
}

void adapter::clear_retired_memory() {
    if (!is_memory_retired_) return;
    is_memory_retired_ = false;
    rdma_memory_free(buffers_);
    buffers_ = rdma_memory_new();
}

void adapter::clear_links() {
    for (link &each : links_) {
        each.arrived.clear();
        each.free_at = 0;
    }
}

void adapter::complete(const completion &entry) {
    timeline_.hold(timeline::kernel_ns(), [this, entry](uint64_t time) {
        rdma_emit_completion(shim, time, entry.qp.c_str(), entry.queue.c_str(), entry.id, entry.status.c_str());
        add_details(entry);
    });
}

void adapter::add_details(const completion &entry) {
    if (entry.status != "success") return;
    rdma_detail_text(shim, "opcode", entry.opcode.c_str());
    if (entry.queue != "recv") return;
    rdma_detail_number(shim, "length", entry.length);
    if (entry.immediate) rdma_detail_number(shim, "immediate", *entry.immediate);
    if (entry.invalidated_rkey) rdma_detail_number(shim, "invalidated_rkey", *entry.invalidated_rkey);
    if (entry.solicited) rdma_detail_flag(shim, "solicited");
}

void adapter::raise_event(const std::string &event, const std::string &object, const std::string &kind) {
    timeline_.hold(timeline::kernel_ns(), [this, event, object, kind](uint64_t time) {
        rdma_emit_event(shim, time, event.c_str());
        if (!object.empty()) rdma_detail_text(shim, kind.c_str(), object.c_str());
    });
}

}  // namespace rdma
