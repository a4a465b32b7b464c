/* The back end for RoCEv2 Reliable Connections, on libibverbs alone. */
#include "agent.h"

static const setting SETTINGS[] = {
    {"mtu", 4096, 4096},
    {"sq_psn", 0, PSN_MASK},
    {"rq_psn", 0, PSN_MASK},
    {"timeout", 18, 31},
    {"retry_cnt", 7, 7},
    {"rnr_retry", 7, 7},
    {"min_rnr_timer", 1, 31},
    {"max_rd_atomic", 1, UINT8_MAX},
    {"max_dest_rd_atomic", 1, UINT8_MAX},
    {"traffic_class", 0, UINT8_MAX},
    {"allow_remote_write", true, true},
    {"allow_remote_read", true, true},
    {"allow_remote_atomic", true, true},
    {0},
};

static bool has_atomics(void) { return limits.atomic_cap != IBV_ATOMIC_NONE; }

static bool open_back_end(void) { return context->device->transport_type == IBV_TRANSPORT_IB; }

static void print_features(FILE *profile) {
    if (has_atomics()) fputs(", \"atomics\"", profile);
    if (limits.device_cap_flags & IBV_DEVICE_RC_RNR_NAK_GEN) fputs(", \"rnr_nak\"", profile);
}

static int at_most_255(int value) { return value < UINT8_MAX ? value : UINT8_MAX; }

static void print_parameters(FILE *profile) {
    const char *order = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "big" : "little";
    fprintf(profile, ", \"max_qp_init_rd_atom\": %d, \"max_qp_rd_atom\": %d", at_most_255(limits.max_qp_init_rd_atom),
            at_most_255(limits.max_qp_rd_atom));
    fprintf(profile, ", \"atomic_target_order\": \"%s\", \"atomic_result_order\": \"%s\"", order, order);
}

static void *make_cq(int depth) { return ibv_create_cq(context, depth, NULL, NULL, 0); }

static void free_cq(void *cq) { ibv_destroy_cq(cq); }

static int next_completion(void *cq, struct ibv_wc *completion) { return ibv_poll_cq(cq, 1, completion); }

static void *make_qp(struct ibv_pd *pd, void *send_cq, void *recv_cq, struct ibv_qp_cap depths, uint32_t *qpn) {
    struct ibv_qp_init_attr attr = {.send_cq = send_cq, .recv_cq = recv_cq, .cap = depths, .qp_type = IBV_QPT_RC};
    struct ibv_qp *qp = ibv_create_qp(pd, &attr);
    if (qp) *qpn = qp->qp_num;
    return qp;
}

static void free_qp(void *qp) { ibv_destroy_qp(qp); }

static int modify_qp(object *qp, struct ibv_qp_attr *attr, int mask) {
    if (attr->qp_state == IBV_QPS_INIT) {
        attr->port_num = port_number;
        if (setting_of(qp, "allow_remote_write")) attr->qp_access_flags |= IBV_ACCESS_REMOTE_WRITE;
        if (setting_of(qp, "allow_remote_read")) attr->qp_access_flags |= IBV_ACCESS_REMOTE_READ;
        if (setting_of(qp, "allow_remote_atomic") && has_atomics()) attr->qp_access_flags |= IBV_ACCESS_REMOTE_ATOMIC;
        mask |= IBV_QP_PORT;
    } else if (attr->qp_state == IBV_QPS_RTR) {
        attr->ah_attr.grh.traffic_class = (uint8_t)setting_of(qp, "traffic_class");
        attr->max_dest_rd_atomic = (uint8_t)setting_of(qp, "max_dest_rd_atomic");
        attr->min_rnr_timer = (uint8_t)setting_of(qp, "min_rnr_timer");
        mask |= IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER;
    } else if (attr->qp_state == IBV_QPS_RTS) {
        attr->timeout = (uint8_t)setting_of(qp, "timeout");
        attr->retry_cnt = (uint8_t)setting_of(qp, "retry_cnt");
        attr->rnr_retry = (uint8_t)setting_of(qp, "rnr_retry");
        attr->max_rd_atomic = (uint8_t)setting_of(qp, "max_rd_atomic");
        mask |= IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC;
    }
    return ibv_modify_qp(qp->handle, attr, mask);
}

static int query_state(void *qp, enum ibv_qp_state *state) {
    struct ibv_qp_attr attr = {0};
    struct ibv_qp_init_attr unused;
    int error = ibv_query_qp(qp, &attr, IBV_QP_STATE, &unused);
    *state = attr.qp_state;
    return error;
}

static int send_work(void *qp, struct ibv_send_wr *request) { return ibv_post_send(qp, request, &request); }

static int receive_work(void *qp, struct ibv_recv_wr *request) { return ibv_post_recv(qp, request, &request); }

static bool next_event(enum ibv_event_type *type, void **qp_or_cq) {
    struct ibv_async_event event;
    if (ibv_get_async_event(context, &event)) return false;
    *type = event.event_type;
    *qp_or_cq = event.element.qp;
    ibv_ack_async_event(&event);
    return true;
}

const back_end ROCEV2 = {
    .protocol = "rocev2",
    .settings = SETTINGS,
    .open = open_back_end,
    .print_features = print_features,
    .print_parameters = print_parameters,
    .create_cq = make_cq,
    .destroy_cq = free_cq,
    .poll_cq = next_completion,
    .create_qp = make_qp,
    .destroy_qp = free_qp,
    .modify_qp = modify_qp,
    .query_state = query_state,
    .post_send = send_work,
    .post_recv = receive_work,
    .next_event = next_event,
};
