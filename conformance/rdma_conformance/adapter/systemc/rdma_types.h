// The arguments and results of operations. Members are named as in the device protocol.
// The suite names QPs, regions and queues with strings. A name that it leaves out is "".
#ifndef RDMA_TYPES_H
#define RDMA_TYPES_H

#include <cstdint>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "rdma_shim.h"

namespace rdma {

using bytes = std::vector<uint8_t>;
using words = std::set<std::string>;

// Throw one of these two from an operation, to fail it.
// The model lacks this setting, opcode or feature.
struct unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};
// The model has it, and rejects these arguments.
struct refused : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Addresses are in network order.
struct addresses {
    bytes mac, ipv4, ipv6;
};

struct reset_request {
    std::string protocol, vector;
    std::string dir;  // For logs and waveforms. Create it if you write any.
    uint64_t seed;
    std::vector<addresses> ports;  // The addresses that each port is to take.
};

struct region {
    std::string name;
    uint64_t address, length;  // In host memory.
    uint32_t pd;
    words access;  // Such as "remote_write".
    uint32_t rkey;
};

struct qp_request {
    std::string name;
    uint32_t pd;
    uint32_t send_depth, recv_depth;  // Work requests that each queue should hold, or as many as it can.
    std::string send_cq, recv_cq, srq;
    std::string parent;  // For a further tag of that QP.
    uint32_t tag;
};

// A local port, and the peer's addresses behind it.
struct path {
    unsigned port;
    bytes mac, ip;
};

struct connection {
    std::string qp;
    uint32_t peer_qpn;
    std::string encapsulation;
    std::vector<path> paths;
    std::string state;  // "init", "rtr" or "rts".
};

// The local data of a work request. One without data has the length 0.
struct local_data {
    std::string region;
    uint64_t address, length;
    uint32_t key;  // That of the region, which need not cover the data.
};

struct send_request {
    std::string qp;
    uint64_t id;
    std::string opcode;
    local_data local;
    uint64_t remote_address, compare, operand;
    uint32_t rkey, immediate, invalidate_rkey;
    words flags;
};

struct recv_request {
    std::string qp, srq;  // One of the two.
    uint64_t id;
    local_data local;
};

struct completion {
    std::string qp;
    std::string queue;  // "send" or "recv".
    uint64_t id = 0;
    std::string status = "success";
    std::string opcode;  // That of the work request, at the responder too.
    // For a receive.
    uint32_t length = 0;
    std::optional<uint32_t> immediate, invalidated_rkey;
    bool solicited = false;
};

// Named values of the current operation: its settings, the arguments of a controller call, or all that it has.
// They last until the function that was given them returns. A name may be a path, such as "local.offset".
class arguments {
   public:
    explicit arguments(rdma_shim *shim, const std::string &member = "")
        : shim_(shim), prefix_(member.empty() ? "" : member + ".") {}

    bool has(const std::string &name) const { return rdma_has(shim_, (prefix_ + name).c_str()); }

    // True reads as 1.
    uint64_t number(const std::string &name, uint64_t otherwise = 0) const {
        return has(name) ? rdma_number(shim_, (prefix_ + name).c_str()) : otherwise;
    }

    std::string text(const std::string &name) const { return rdma_text(shim_, (prefix_ + name).c_str()); }

    // A value in hex, such as a frame or a key.
    bytes data(const std::string &name) const {
        bytes value(rdma_bytes(shim_, (prefix_ + name).c_str(), nullptr, 0));
        rdma_bytes(shim_, (prefix_ + name).c_str(), value.data(), value.size());
        return value;
    }

    // A MAC or IP address.
    bytes address(const std::string &name) const {
        bytes value(16);
        value.resize(rdma_address(shim_, (prefix_ + name).c_str(), value.data()));
        return value;
    }

    // Calls `visit` for each item of a list. In the arguments that it is given, "" is the item itself.
    template <typename Visit>
    void for_each(const std::string &name, Visit visit) const {
        while (rdma_next_item(shim_, (prefix_ + name).c_str())) visit(arguments(shim_));
    }

    words word_set(const std::string &name) const {
        words found;
        for_each(name, [&](const arguments &item) { found.insert(item.text("")); });
        return found;
    }

    words names() const {
        words found;
        for_each("", [&](const arguments &) { found.insert(rdma_item_name(shim_)); });
        return found;
    }

   private:
    rdma_shim *shim_;
    std::string prefix_;
};

}  // namespace rdma

#endif
