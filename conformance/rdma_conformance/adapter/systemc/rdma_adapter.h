// A SystemC module that attaches a NIC model to rdma-conformance. Derive from it, and bind its TLM-2.0 sockets.
#ifndef RDMA_ADAPTER_H
#define RDMA_ADAPTER_H

#include <tlm_utils/multi_passthrough_target_socket.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <deque>
#include <map>
#include <systemc>
#include <tlm>

#include "rdma_memory.h"
#include "rdma_timeline.h"
#include "rdma_types.h"

namespace rdma {

// One blocking transaction with the generic payload. It adds to `delay`, and returns whether it succeeded.
template <typename Socket>
bool transport(Socket &socket, tlm::tlm_command command, uint64_t address, uint8_t *data, size_t length,
               sc_core::sc_time &delay) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(data);
    payload.set_data_length(length);
    payload.set_streaming_width(length);
    socket->b_transport(payload, delay);
    return payload.is_response_ok();
}

class adapter : public sc_core::sc_module {
   public:
    // A socket each way for each port. A frame is one write of all its bytes, without preamble or FCS.
    // It is written to the NIC when its last bit has arrived.
    sc_core::sc_vector<tlm_utils::simple_initiator_socket<adapter>> to_nic;
    // It leaves after the write's delay, or behind the frames that still hold the link.
    sc_core::sc_vector<tlm_utils::simple_target_socket_tagged<adapter>> from_nic;
    // Host memory, for any number of DMA engines. An access outside all buffers gets an address error.
    tlm_utils::multi_passthrough_target_socket_optional<adapter> memory;

    // `link_gbps` and `ports` are those of the profile. The module calls sc_stop() when the suite is done.
    adapter(sc_core::sc_module_name name, unsigned link_gbps, unsigned ports = 1);
    ~adapter() override;

    // Call these from any process, at the moment at which the host could see it.
    // For a QP that has no named CQ. Other completions wait for poll_cq.
    void complete(const completion &entry);
    // An asynchronous event, such as "qp_fatal". `kind` is "qp", "cq" or "srq", and `object` is that one's name.
    void raise_event(const std::string &event, const std::string &object, const std::string &kind = "qp");

   protected:
    // Each of these is the operation of that name in the device protocol. They run in a thread, so they may wait:
    // see rdma_timeline.h. Throw `unsupported` or `refused` to fail one.

    // A JSON list with a profile for each protocol. The file given with --profile is laid over it.
    virtual std::string profiles() = 0;
    // Whether the model honours this setting. An operation with any other setting does not reach your functions.
    virtual bool has_setting(const std::string &name) = 0;
    virtual void reset(const reset_request &request) = 0;
    // The region comes with a key that is unique. Replace it if the model chooses its own.
    virtual void register_region(region &added) = 0;
    // Returns the QP's number.
    virtual uint32_t create_qp(const qp_request &qp, const arguments &settings) = 0;
    virtual void connect_qp(const connection &request, const arguments &settings) = 0;

    virtual void post_send(const send_request &) { throw unsupported("post_send"); }
    virtual void post_recv(const recv_request &) { throw unsupported("post_recv"); }
    // With "" for the QP, these two are about the whole device.
    virtual void configure(const std::string & /*qp*/, const arguments &) { throw unsupported("configure"); }
    virtual std::map<std::string, uint64_t> counters(const std::string & /*qp*/) { throw unsupported("counters"); }
    virtual void set_state(const std::string & /*qp*/, const std::string &) { throw unsupported("set_state"); }
    virtual std::string query_qp(const std::string & /*qp*/) { throw unsupported("query_qp"); }
    virtual void destroy_qp(const std::string & /*qp*/) { throw unsupported("destroy_qp"); }
    virtual void deregister_region(const region &) { throw unsupported("deregister"); }
    virtual void create_cq(const std::string & /*cq*/, uint32_t /*depth*/) { throw unsupported("create_cq"); }
    virtual std::vector<completion> poll_cq(const std::string & /*cq*/) { throw unsupported("poll_cq"); }
    virtual void create_srq(const std::string & /*srq*/, uint32_t /*depth*/, uint32_t /*pd*/) {
        throw unsupported("create_srq");
    }
    virtual void set_port(unsigned /*port*/, bool /*up*/) { throw unsupported("set_port"); }
    // Give the call's values with rdma_reply_number(shim, ...) and its like.
    virtual void control(const std::string &call, const arguments &) { throw unsupported("the call " + call); }

    // A buffer of zeros for your own use, such as a queue's ring. It lasts until the next reset.
    // In `reset`, call this only after the model has been reset.
    uint64_t allocate(uint64_t length);
    // The bytes of host memory at an address, or nullptr unless one buffer holds them all.
    uint8_t *host_bytes(uint64_t address, uint64_t length) { return rdma_memory_at(buffers_, address, length); }

    rdma_shim *const shim;

   private:
    struct link {
        std::deque<bytes> arrived;
        sc_core::sc_event has_arrived;
        uint64_t free_at = 0;
    };

    // rdma_adapter.cpp
    void feed(unsigned port);
    void take_frame(int port, tlm::tlm_generic_payload &payload, sc_core::sc_time &delay);
    void access_memory(int initiator, tlm::tlm_generic_payload &payload, sc_core::sc_time &delay);
    void add_details(const completion &entry);
    void clear_links();
    void clear_retired_memory();

    // rdma_dispatcher.cpp
    void serve();
    void carry_out(const arguments &op, const arguments &settings);
    void serve_reset(const arguments &op);
    void serve_register(const arguments &op);
    void serve_poll_cq(const arguments &op);
    local_data read_local(const arguments &op);

    unsigned link_gbps_;
    std::vector<link> links_;
    timeline timeline_;
    rdma_memory *buffers_;
    bool is_memory_retired_ = false;  // A vector is over, but the model may use its buffers until it has been reset.
    std::map<std::string, region> regions_;
    uint32_t next_key_ = 0;
};

}  // namespace rdma

#endif
