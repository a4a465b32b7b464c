/* Queue pairs and their states. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "agent.h"

enum { USUAL_DEPTH = 256 };

static const char *const STATES[] = {
    [IBV_QPS_RESET] = "reset", [IBV_QPS_INIT] = "init", [IBV_QPS_RTR] = "rtr",   [IBV_QPS_RTS] = "rts",
    [IBV_QPS_SQD] = "sqd",     [IBV_QPS_SQE] = "sqe",   [IBV_QPS_ERR] = "error",
};

static int index_of_setting(const char *name) {
    for (int i = 0; transport->settings[i].name; i++)
        if (!strcmp(transport->settings[i].name, name)) return i;
    return -1;
}

uint64_t setting_of(const object *qp, const char *name) { return qp->settings[index_of_setting(name)]; }

static void use_initial_settings(object *qp) {
    for (int i = 0; transport->settings[i].name; i++) qp->settings[i] = transport->settings[i].initial;
}

static bool take_settings(object *qp) {
    use_initial_settings(qp);
    while (rdma_next_item(shim, "settings")) {
        int i = index_of_setting(rdma_item_name(shim));
        uint64_t value = rdma_number(shim, "");
        if (i < 0) unsupported("the setting %s", rdma_item_name(shim));
        else if (value > transport->settings[i].most) refuse("%s cannot be %" PRIu64, rdma_item_name(shim), value);
        else qp->settings[i] = value;
    }
    uint64_t mtu = setting_of(qp, "mtu");
    if (mtu < 256 || mtu & (mtu - 1)) refuse("mtu cannot be %" PRIu64, mtu);
    return !rdma_failed(shim);
}

static bool enter(object *qp, enum ibv_qp_state state) {
    struct ibv_qp_attr attr = {.qp_state = state};
    int mask = IBV_QP_STATE;
    if (state == IBV_QPS_INIT) {
        mask |= IBV_QP_PKEY_INDEX | IBV_QP_ACCESS_FLAGS;
    } else if (state == IBV_QPS_RTR) {
        attr.ah_attr = qp->path;
        attr.path_mtu = (enum ibv_mtu)(__builtin_ctzll(setting_of(qp, "mtu") / 128));
        attr.dest_qp_num = qp->peer_qpn;
        attr.rq_psn = (uint32_t)setting_of(qp, "rq_psn");
        mask |= IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN;
    } else if (state == IBV_QPS_RTS) {
        attr.sq_psn = (uint32_t)setting_of(qp, "sq_psn");
        mask |= IBV_QP_SQ_PSN;
    }
    qp->is_new = false;
    return succeeded(transport->modify_qp(qp, &attr, mask), "modify_qp");
}

static bool state_of(object *qp, enum ibv_qp_state *state) {
    return succeeded(transport->query_state(qp->handle, state), "query_qp");
}

static bool state_argument(enum ibv_qp_state *state) {
    for (*state = 0; *state < COUNT(STATES); ++*state)
        if (!strcmp(STATES[*state], rdma_text(shim, "state"))) return true;
    refuse("there is no state '%s'", rdma_text(shim, "state"));
    return false;
}

static uint32_t depth(const char *argument) {
    uint64_t wanted = rdma_has(shim, argument) ? rdma_number(shim, argument) : USUAL_DEPTH;
    return (uint32_t)(wanted < (uint64_t)limits.max_qp_wr ? wanted : (uint64_t)limits.max_qp_wr);
}

static void *cq_for(const char *argument) {
    if (!rdma_has(shim, argument)) return default_cq();
    object *cq = find(CQ, argument);
    return cq ? cq->handle : NULL;
}

void create_qp(void) {
    if (rdma_has(shim, "srq") || rdma_has(shim, "parent")) return unsupported("shared receive queues or tags");
    if (rdma_next_item(shim, "settings")) return unsupported("the setting %s", rdma_item_name(shim));
    void *send_cq = cq_for("send_cq"), *recv_cq = cq_for("recv_cq");
    if (!send_cq || !recv_cq || !is_unused(QP, "qp")) return;
    struct ibv_qp_cap depths = {depth("send_depth"), depth("recv_depth"), .max_send_sge = 1, .max_recv_sge = 1};
    uint32_t qpn;
    void *handle = transport->create_qp(domain(), send_cq, recv_cq, depths, &qpn);
    if (!handle) return (void)succeeded(errno, "create_qp");
    object *qp = add_object(QP, rdma_text(shim, "qp"), handle);
    qp->is_new = true;
    use_initial_settings(qp);
    rdma_reply_number(shim, "qpn", qpn);
}

void connect_qp(void) {
    enum ibv_qp_state wanted = IBV_QPS_RTS;
    object *qp = find(QP, "qp");
    if (!qp || (rdma_has(shim, "state") && !state_argument(&wanted))) return;
    if (wanted < IBV_QPS_INIT || wanted > IBV_QPS_RTS) return refuse("connect cannot lead to %s", STATES[wanted]);
    object connected = *qp;
    if (!take_settings(&connected) || !find_path(&connected.path) || !enter(&connected, IBV_QPS_INIT)) return;
    connected.peer_qpn = (uint32_t)rdma_number(shim, "peer_qpn");
    connected.is_connected = true;
    *qp = connected;
    if (wanted >= IBV_QPS_RTR && enter(qp, IBV_QPS_RTR) && wanted == IBV_QPS_RTS) enter(qp, IBV_QPS_RTS);
}

/* The QP that the operation names. For the suite a new QP is in `init`, so here it gets there at the latest. */
object *qp_for_work(void) {
    object *qp = find(QP, "qp");
    return qp && (!qp->is_new || enter(qp, IBV_QPS_INIT)) ? qp : NULL;
}

void set_state(void) {
    enum ibv_qp_state now, wanted;
    object *qp = qp_for_work();
    if (!qp || !state_argument(&wanted) || !state_of(qp, &now)) return;
    if (wanted == IBV_QPS_RTR || wanted == IBV_QPS_RTS) {
        if (!qp->is_connected) return refuse("the QP has not been connected");
        if (wanted == IBV_QPS_RTS && now == IBV_QPS_RTS) return;
        if (wanted == IBV_QPS_RTS && now == IBV_QPS_INIT && !enter(qp, IBV_QPS_RTR)) return;
    }
    if (enter(qp, wanted) && wanted == IBV_QPS_RESET) qp->is_connected = false;
}

void query_qp(void) {
    enum ibv_qp_state state;
    object *qp = qp_for_work();
    if (qp && state_of(qp, &state)) rdma_reply_text(shim, "state", state < COUNT(STATES) ? STATES[state] : "unknown");
}

void destroy_qp(void) {
    object *qp = find(QP, "qp");
    if (qp) destroy(qp);
}
