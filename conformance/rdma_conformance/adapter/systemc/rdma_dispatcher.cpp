// The adapter's side towards the suite: it takes one operation at a time, and calls the function for it.
#include "rdma_adapter.h"

namespace rdma {

constexpr uint32_t FIRST_KEY = 0x5A00;

static qp_request read_qp(const arguments &op) {
    qp_request qp;
    qp.name = op.text("qp");
    qp.pd = op.number("pd");
    qp.send_depth = op.number("send_depth");
    qp.recv_depth = op.number("recv_depth");
    qp.send_cq = op.text("send_cq");
    qp.recv_cq = op.text("recv_cq");
    qp.srq = op.text("srq");
    qp.parent = op.text("parent");
    qp.tag = op.number("tag");
    return qp;
}

static connection read_connection(const arguments &op) {
    connection request;
    request.qp = op.text("qp");
    request.peer_qpn = op.number("peer_qpn");
    request.encapsulation = op.text("encapsulation");
    request.state = op.has("state") ? op.text("state") : "rts";
    op.for_each("paths", [&](const arguments &item) {
        request.paths.push_back({unsigned(item.number("port")), item.address("mac"), item.address("ip")});
    });
    return request;
}

static send_request read_send(const arguments &op, const local_data &local) {
    send_request request;
    request.qp = op.text("qp");
    request.id = op.number("id");
    request.opcode = op.text("opcode");
    request.local = local;
    request.remote_address = op.number("remote_address");
    request.compare = op.number("compare");
    request.operand = op.number("operand");
    request.rkey = op.number("rkey");
    request.immediate = op.number("immediate");
    request.invalidate_rkey = op.number("invalidate_rkey");
    request.flags = op.word_set("flags");
    return request;
}

void adapter::serve() {
    const arguments op(shim), settings(shim, "settings");
    while (rdma_next(shim)) {
        try {
            for (const std::string &name : settings.names())
                if (!has_setting(name)) throw unsupported("the setting " + name);
            carry_out(op, settings);
        } catch (const unsupported &what) {
            rdma_unsupported(shim, what.what());
        } catch (const refused &why) {
            rdma_refuse(shim, why.what());
        }
        if (timeline_.skip_set_up_time()) rdma_reply_number(shim, "epoch", timeline_.epoch);
    }
    sc_core::sc_stop();
}

void adapter::carry_out(const arguments &op, const arguments &settings) {
    const std::string name = op.text("op"), qp = op.text("qp");
    if (name == "advance") {
        timeline_.advance(op.number("until"));
        rdma_reply_number(shim, "now", timeline_.now);
    } else if (name == "deliver") {
        timeline_.start();
        op.for_each("frames", [&](const arguments &item) {
            if (item.number("port") >= links_.size())
                SC_REPORT_ERROR(this->name(), "the profile has more ports than this module was given");
            link &to = links_[item.number("port")];
            to.arrived.push_back(item.data("frame"));
            to.has_arrived.notify();
        });
    } else if (name == "hello") {
        rdma_reply_number(shim, "version", 1);
        rdma_reply_json(shim, "profiles", profiles().c_str());
    } else if (name == "reset") {
        serve_reset(op);
    } else if (name == "register") {
        serve_register(op);
    } else if (name == "deregister") {
        // The region stays in `regions_`, as a later work request may still name it.
        if (!regions_.count(op.text("region"))) throw refused("there is no region " + op.text("region"));
        deregister_region(regions_[op.text("region")]);
    } else if (name == "create_qp") {
        rdma_reply_number(shim, "qpn", create_qp(read_qp(op), settings));
    } else if (name == "connect") {
        connect_qp(read_connection(op), settings);
    } else if (name == "post_send") {
        timeline_.start();
        post_send(read_send(op, read_local(op)));
    } else if (name == "post_recv") {
        post_recv({qp, op.text("srq"), op.number("id"), read_local(op)});
    } else if (name == "configure") {
        configure(qp, settings);
    } else if (name == "set_state") {
        set_state(qp, op.text("state"));
    } else if (name == "query_qp") {
        rdma_reply_text(shim, "state", query_qp(qp).c_str());
    } else if (name == "destroy_qp") {
        destroy_qp(qp);
    } else if (name == "create_cq") {
        create_cq(op.text("cq"), op.number("depth"));
    } else if (name == "poll_cq") {
        serve_poll_cq(op);
    } else if (name == "create_srq") {
        create_srq(op.text("srq"), op.number("depth"), op.number("pd"));
    } else if (name == "counters") {
        const auto values = counters(qp);
        rdma_reply_json(shim, "counters", "{}");
        for (const auto &[counter, value] : values) rdma_reply_counter(shim, counter.c_str(), value);
    } else if (name == "set_port") {
        set_port(op.number("port"), op.number("up"));
    } else if (name == "control") {
        control(op.text("call"), arguments(shim, "arguments"));
    } else if (!rdma_memory_serve(buffers_, shim)) {
        throw unsupported("the operation " + name);
    }
}

void adapter::serve_reset(const arguments &op) {
    reset_request request{op.text("protocol"), op.text("vector"), op.text("dir"), op.number("seed"), {}};
    op.for_each("ports", [&](const arguments &port) {
        request.ports.push_back({port.address("mac"), port.address("ipv4"), port.address("ipv6")});
    });
    clear_links();
    is_memory_retired_ = true;
    reset(request);
    clear_links();  // Again, since the model may have sent more before its reset took effect.
    clear_retired_memory();
    regions_.clear();
    next_key_ = FIRST_KEY;
    timeline_.begin_vector();
    rdma_reply_number(shim, "epoch", timeline_.epoch);
}

void adapter::serve_register(const arguments &op) {
    uint64_t length = op.number("length");
    uint64_t address = rdma_memory_address(buffers_, op.text("buffer").c_str(), op.number("offset"), length);
    if (!address) throw refused("no buffer holds these bytes");
    region added{op.text("region"), address, length, uint32_t(op.number("pd")), op.word_set("access"), next_key_++};
    register_region(added);
    regions_[added.name] = added;
    rdma_reply_number(shim, "rkey", added.rkey);
}

void adapter::serve_poll_cq(const arguments &op) {
    const std::vector<completion> entries = poll_cq(op.text("cq"));
    rdma_reply_json(shim, "completions", "[]");
    for (const completion &entry : entries) {
        rdma_reply_completion(shim, timeline_.now, entry.qp.c_str(), entry.queue.c_str(), entry.id,
                              entry.status.c_str());
        add_details(entry);
    }
}

local_data adapter::read_local(const arguments &op) {
    local_data local{op.text("local.region"), 0, op.number("local.length"), 0};
    if (auto found = regions_.find(local.region); found != regions_.end()) {
        local.address = found->second.address + op.number("local.offset");
        local.key = found->second.rkey;
    }
    return local;
}

}  // namespace rdma
