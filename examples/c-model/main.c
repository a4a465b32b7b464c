/* The adapter: from the operations of the device protocol to the model. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "nic.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define JSON(...) #__VA_ARGS__

static const char PROFILES[] = JSON([{
    "protocol": "mrc",
    "name": "Example C model",
    "roles": ["requester", "responder"],
    "features": ["ipv4", "ipv6", "write_imm", "trim_nack"],
    "parameters": {
        "mtus": [256, 512, 1024, 2048, 4096], "max_qps": 16, "max_mpr": 4, "max_wimm": 32, "auto_evs": 16,
        "initial_window": 262144, "loss_detection_packets": 32, "bad_path_losses": 3, "ev_probe_interval_ns": 100000
    }
}]);

enum { FIRST_QPN = 0x100, LONGEST_FRAME = 1 << 16 };
static const char *const STATES[] = {"reset", "init", "rtr", "rts", "error"};

typedef struct {
    const char *name;
    size_t offset;
    uint32_t initial, least, most;
} setting;

#define DEVICE(name) #name, offsetof(device_settings, name)
static const setting DEVICE_SETTINGS[] = {
    {DEVICE(udp_port), 4971, 1, 0xFFFF},
    {DEVICE(dscp_no_trim), 8, 0, 63},
    {DEVICE(dscp_trimmed), 44, 0, 63},
    {DEVICE(dscp_control), 46, 0, 63},
    {0},
};

#define QP(name) #name, offsetof(qp_settings, name)
static const setting QP_SETTINGS[] = {
    {QP(mtu), 4096, 256, 4096},
    {QP(sq_psn), 0, 0, PSN_MASK},
    {QP(rq_psn), 0, 0, PSN_MASK},
    {QP(pkey), 0xFFFF, 0, 0xFFFF},
    {QP(mpr), 1, 1, 255},
    {QP(mpr_dest), 1, 1, MAX_MPR},
    {QP(max_wimm), 1, 0, 0xFFFF},
    {QP(max_wimm_dest), 1, 0, MAX_WIMM},
    {QP(sack_threshold), SACK_THRESHOLD, 0, 0xFFFFFF},
    {QP(flow_control), true, 0, 1},
    {QP(timeout), 8, 0, 24},
    {QP(linear_retries), 7, 0, 7},
    {QP(exponential_retries), 25, 0, 25},
    {QP(trim_nack), false, 0, 1},
    {QP(peer_trim_nack), true, 0, 1},
    {0},
};

static uint32_t *value_of(const setting *entry, void *values) { return (uint32_t *)((char *)values + entry->offset); }

static void set_initial(const setting *table, void *values) {
    for (; table->name; table++) *value_of(table, values) = table->initial;
}

/* False once it has answered with an error. */
static bool take_settings(rdma_shim *shim, const setting *table, void *values) {
    while (rdma_next_item(shim, "settings")) {
        const setting *entry = table;
        while (entry->name && strcmp(entry->name, rdma_item_name(shim))) entry++;
        uint64_t value = rdma_number(shim, "");
        char what[2 * MAX_NAME];
        snprintf(what, sizeof what, "the setting %s = %llu", rdma_item_name(shim), (unsigned long long)value);
        if (!entry->name) rdma_unsupported(shim, what);
        else if (value < entry->least || value > entry->most) rdma_refuse(shim, what);
        if (!entry->name || value < entry->least || value > entry->most) return false;
        *value_of(entry, values) = (uint32_t)value;
    }
    return true;
}

static address read_address(rdma_shim *shim, const char *ip) {
    address read = {0};
    uint8_t mac[16] = {0};
    rdma_address(shim, "mac", mac);
    memcpy(read.mac, mac, sizeof read.mac);
    rdma_address(shim, ip, read.ip);
    return read;
}

static void release(nic *nic) {
    for (int i = 0; i < MAX_QPS; i++) qp_clear(&nic->qps[i]);
    free(nic->replies.at);
    rdma_memory_free(nic->memory);
}

static void hello(nic *nic) {
    rdma_reply_number(nic->shim, "version", 1);
    rdma_reply_json(nic->shim, "profiles", PROFILES);
}

static void reset(nic *nic) {
    rdma_shim *shim = nic->shim;
    release(nic);
    memset(nic, 0, sizeof *nic);
    nic->shim = shim;
    nic->memory = rdma_memory_new();
    nic->seed = rdma_number(shim, "seed");
    set_initial(DEVICE_SETTINGS, &nic->settings);
    if (rdma_next_item(shim, "ports")) {
        nic->ipv4 = read_address(shim, "ipv4");
        nic->ipv6 = read_address(shim, "ipv6");
    }
}

static void deliver(nic *nic) {
    static uint8_t frame[LONGEST_FRAME];
    while (rdma_next_item(nic->shim, "frames")) {
        int length = rdma_bytes(nic->shim, "frame", frame, sizeof frame);
        if (length <= LONGEST_FRAME) nic_receive(nic, frame, (size_t)length);
    }
}

static void advance(nic *nic) {
    nic_advance(nic, rdma_number(nic->shim, "until"));
    rdma_reply_number(nic->shim, "now", nic->now);
}

static void configure_device(nic *nic) { take_settings(nic->shim, DEVICE_SETTINGS, &nic->settings); }

static void create_qp(nic *nic) {
    rdma_shim *shim = nic->shim;
    queue_pair *qp = nic->qps;
    while (qp < nic->qps + MAX_QPS && qp->qpn) qp++;
    if (qp == nic->qps + MAX_QPS) {
        rdma_refuse(shim, "all QPs are in use");
    } else if (take_settings(shim, &(setting){0}, NULL)) {
        *qp = (queue_pair){.qpn = FIRST_QPN + nic->qps_created++, .pd = rdma_number(shim, "pd"), .state = INIT};
        snprintf(qp->name, sizeof qp->name, "%s", rdma_text(shim, "qp"));
        rdma_reply_number(shim, "qpn", qp->qpn);
    }
}

static qp_state state_named(const char *name) {
    for (qp_state state = RESET; state <= ERROR; state++)
        if (!strcmp(STATES[state], name)) return state;
    return RTS;
}

static void connect_qp(nic *nic, queue_pair *qp) {
    rdma_shim *shim = nic->shim;
    qp->ipv4 = !strcmp(rdma_text(shim, "encapsulation"), "ipv4");
    if (!qp->ipv4 && strcmp(rdma_text(shim, "encapsulation"), "ipv6")) {
        rdma_unsupported(shim, "this encapsulation");
        return;
    }
    set_initial(QP_SETTINGS, &qp->settings);
    if (!take_settings(shim, QP_SETTINGS, &qp->settings)) return;
    qp->peer_qpn = (uint32_t)rdma_number(shim, "peer_qpn");
    qp->state = state_named(rdma_text(shim, "state"));
    if (rdma_next_item(shim, "paths")) qp->peer = read_address(shim, "ip");
    responder_start(qp);
    requester_start(nic, qp);
}

static void configure_qp(nic *nic, queue_pair *qp) { take_settings(nic->shim, QP_SETTINGS, &qp->settings); }

static void post_send(nic *nic, queue_pair *qp) {
    rdma_shim *shim = nic->shim;
    work_request request = {
        .id = rdma_number(shim, "id"),
        .remote_address = rdma_number(shim, "remote_address"),
        .rkey = (uint32_t)rdma_number(shim, "rkey"),
        .length = (uint32_t)rdma_number(shim, "local.length"),
        .immediate = (uint32_t)rdma_number(shim, "immediate"),
        .with_immediate = !strcmp(rdma_text(shim, "opcode"), "write_imm"),
        .solicited = rdma_lists(shim, "flags", "solicited"),
        .unsignalled = rdma_lists(shim, "flags", "unsignalled"),
    };
    request.data = rdma_memory_local(nic->memory, rdma_text(shim, "local.region"), qp->pd,
                                     rdma_number(shim, "local.offset"), request.length);
    request.unreadable = request.length && !request.data;
    if (!request.with_immediate && strcmp(rdma_text(shim, "opcode"), "write")) rdma_refuse(shim, "MRC only writes");
    else if (qp->state == ERROR) rdma_emit_completion(shim, nic->now, qp->name, "send", request.id, "wr_flush_err");
    else if (qp->state != RTS) rdma_refuse(shim, "the QP is not ready to send");
    else requester_post(qp, request);
}

static void post_recv(nic *nic, queue_pair *qp) {
    *APPEND(qp->responder.receives) = rdma_number(nic->shim, "id");
    if (qp->state == ERROR) responder_flush(nic, qp);
}

static void set_state(nic *nic, queue_pair *qp) {
    qp_state state = state_named(rdma_text(nic->shim, "state"));
    if (state == ERROR) qp_fail(nic, qp);
    else if (state == RESET) qp_clear(qp);
    else if (qp->state == ERROR || qp->state == RESET || !qp->settings.mtu) state = qp->state;
    if (state != state_named(rdma_text(nic->shim, "state"))) rdma_refuse(nic->shim, "connect the QP first");
    qp->state = state;
}

static void query_qp(nic *nic, queue_pair *qp) { rdma_reply_text(nic->shim, "state", STATES[qp->state]); }

static void destroy_qp(nic *nic, queue_pair *qp) {
    (void)nic;
    qp_clear(qp);
    *qp = (queue_pair){0};
}

static const struct {
    const char *name;
    void (*on_device)(nic *);
    void (*on_qp)(nic *, queue_pair *);
} OPERATIONS[] = {
    {"hello", hello, NULL},         {"reset", reset, NULL},         {"deliver", deliver, NULL},
    {"advance", advance, NULL},     {"create_qp", create_qp, NULL}, {"configure", configure_device, configure_qp},
    {"connect", NULL, connect_qp},  {"post_send", NULL, post_send}, {"post_recv", NULL, post_recv},
    {"set_state", NULL, set_state}, {"query_qp", NULL, query_qp},   {"destroy_qp", NULL, destroy_qp},
};

static void carry_out(nic *nic) {
    queue_pair *qp = NULL;
    for (int i = 0; i < MAX_QPS; i++)
        if (nic->qps[i].qpn && !strcmp(nic->qps[i].name, rdma_text(nic->shim, "qp"))) qp = &nic->qps[i];
    for (size_t i = 0; i < COUNT(OPERATIONS); i++) {
        if (!rdma_is(nic->shim, OPERATIONS[i].name)) continue;
        if (qp && OPERATIONS[i].on_qp) OPERATIONS[i].on_qp(nic, qp);
        else if (OPERATIONS[i].on_device) OPERATIONS[i].on_device(nic);
        else rdma_refuse(nic->shim, "there is no such QP");
        return;
    }
    rdma_unsupported(nic->shim, "this operation");
}

/* With HOST:PORT as its argument, it connects to a run that listens there. */
int main(int argc, char **argv) {
    static nic model;
    model.shim = rdma_open(argc > 1 ? argv[1] : "");
    model.memory = rdma_memory_new();
    while (rdma_next(model.shim))
        if (!rdma_memory_serve(model.memory, model.shim)) carry_out(&model);
    release(&model);
    rdma_close(model.shim);
    return 0;
}
