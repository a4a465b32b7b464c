/* The calls of mrc.h and mrc_ctl.h that the agent makes. */
#include <arpa/inet.h>
#include <errno.h>
#include <mrc_ctl.h>
#include <stdio.h>
#include <string.h>

#include "stand_in.h"

/* Members of a JSON object, for the attributes that a mask names. */
static char members[2048];
#define BEGIN() (members[0] = 0)
#define MEMBER(given, name, format, ...) \
    if (given) sprintf(members + strlen(members), "%s\"" name "\": " format, *members ? ", " : "", __VA_ARGS__)

int mrc_query_device(struct ibv_context *context, struct mrc_device_attr *attr, int *supported) {
    if (ask("limits", "")) return errno;
    *attr = (struct mrc_device_attr){.wimm_attr = {answer[0], answer[0]}, .mpr_attr = {answer[1], 1}};
    attr->cap = MRC_DEVICE_CAP_TRIM_NACK | MRC_DEVICE_CAP_DYNAMIC_MPR | MRC_DEVICE_CAP_SVC_TIME;
    *supported = 1;
    return 0;
}

struct mrc_context *mrc_create_context(struct ibv_context *context, struct mrc_context_attr *attr) {
    return POINTER(1);
}

struct mrc_cq *mrc_create_cq(struct mrc_context *mrc, int depth, void *context, struct mrc_comp_channel *channel,
                             int vector) {
    return ask("create_cq", "%d", depth) ? NULL : POINTER(answer[0]);
}

int mrc_destroy_cq(struct mrc_cq *cq) { return ask("free", "%ld", HANDLE(cq)); }

int mrc_poll_cq(struct mrc_cq *cq, int room, struct ibv_wc *wc) {
    if (ask("poll_cq", "%ld", HANDLE(cq))) return 0;
    *wc = (struct ibv_wc){.wr_id = answer[0],
                          .status = answer[1],
                          .opcode = answer[2] ? IBV_WC_RECV_RDMA_WITH_IMM : IBV_WC_RDMA_WRITE,
                          .byte_len = answer[3],
                          .imm_data = htonl(answer[4]),
                          .wc_flags = answer[2] ? IBV_WC_WITH_IMM : 0};
    return 1;
}

struct mrc_qp *mrc_create_qp(struct mrc_context *mrc, struct mrc_qp_init_attr *attr) {
    return ask("create_qp", "%ld, %ld, %ld", HANDLE(attr->pd), HANDLE(attr->send_cq), HANDLE(attr->recv_cq))
               ? NULL
               : POINTER(answer[0]);
}

int mrc_get_qpn(struct mrc_qp *qp, uint32_t *qpn) { return *qpn = HANDLE(qp), 0; }

int mrc_destroy_qp(struct mrc_qp *qp) { return ask("destroy_qp", "%ld", HANDLE(qp)); }

int mrc_modify_qp(struct mrc_qp *qp, struct ibv_qp_attr *attr, int mask, struct mrc_qp_attr *own, int own_mask) {
    char peer[INET6_ADDRSTRLEN];
    if (mask & (IBV_QP_PORT | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_MIN_RNR_TIMER))
        return EINVAL;
    BEGIN();
    MEMBER(mask & IBV_QP_AV, "peer", "\"%s\"", inet_ntop(AF_INET6, attr->ah_attr.grh.dgid.raw, peer, sizeof peer));
    MEMBER(mask & IBV_QP_DEST_QPN, "peer_qpn", "%u", attr->dest_qp_num);
    MEMBER(mask & IBV_QP_PATH_MTU, "mtu", "%d", 128 << attr->path_mtu);
    MEMBER(mask & IBV_QP_RQ_PSN, "rq_psn", "%u", attr->rq_psn);
    MEMBER(mask & IBV_QP_SQ_PSN, "sq_psn", "%u", attr->sq_psn);
    MEMBER(own_mask & MRC_QP_MPR, "mpr", "%d", own->mpr.mpr);
    MEMBER(own_mask & MRC_QP_MPR_DEST, "mpr_dest", "%d", own->mpr.mpr_dest);
    MEMBER(own_mask & MRC_QP_MAX_WIMM, "max_wimm", "%d", own->wimm.max_wimm);
    MEMBER(own_mask & MRC_QP_MAX_WIMM_DEST, "max_wimm_dest", "%d", own->wimm.max_wimm_dest);
    MEMBER(own_mask & MRC_QP_TIMEOUT, "timeout", "%d", own->timeout);
    MEMBER(own_mask & MRC_QP_RETRY_CNT, "linear_retries", "%d, \"exponential_retries\": %d", own->retry.linear_cnt,
           own->retry.exp_cnt);
    MEMBER(own_mask & MRC_QP_EV_PROFILE_ID, "ev_profile", "%lu", own->profile.ev_profile_id);
    MEMBER(own_mask & MRC_QP_CC_PROFILE_ID, "cc_profile", "%lu", own->profile.cc_profile_id);
    MEMBER(own_mask & MRC_QP_CAP, "cap", "[%u, %u, %u]", own->cap & MRC_QP_CAP_DYNAMIC_MPR,
           own->cap & MRC_QP_CAP_TRIM_NACK_DEST_UNSUPPORTED, own->cap & MRC_QP_CAP_SVC_TIME_DEST_UNSUPPORTED);
    return ask("modify_qp", "%ld, %d, {%s}", HANDLE(qp), attr->qp_state, members);
}

int mrc_query_qp(struct mrc_qp *qp, struct ibv_qp_attr *attr, int mask, struct mrc_qp_attr *own, int own_mask,
                 struct mrc_qp_init_attr *initial) {
    if (ask("query_qp", "%ld", HANDLE(qp))) return errno;
    attr->qp_state = answer[0];
    return 0;
}

int mrc_post_send(struct mrc_qp *qp, struct ibv_send_wr *wr, struct ibv_send_wr **bad) {
    struct ibv_sge entry = wr->num_sge ? *wr->sg_list : (struct ibv_sge){0};
    if (wr->opcode != IBV_WR_RDMA_WRITE && wr->opcode != IBV_WR_RDMA_WRITE_WITH_IMM) return EINVAL;
    BEGIN();
    MEMBER(1, "remote_address", "%lu, \"rkey\": %u", wr->wr.rdma.remote_addr, wr->wr.rdma.rkey);
    MEMBER(wr->opcode == IBV_WR_RDMA_WRITE_WITH_IMM, "immediate", "%u", ntohl(wr->imm_data));
    return ask("post_send", "%ld, %lu, [%u, %lu, %u], %u, {%s}", HANDLE(qp), wr->wr_id, entry.lkey, entry.addr,
               entry.length, wr->send_flags, members);
}

int mrc_post_recv(struct mrc_qp *qp, struct ibv_recv_wr *wr, struct ibv_recv_wr **bad) {
    return ask("post_recv", "%ld, %lu", HANDLE(qp), wr->wr_id);
}

int mrc_get_async_event(struct mrc_context *mrc, struct mrc_async_event *event) {
    if (ask("next_event", "")) return -1;
    *event = (struct mrc_async_event){.event_type = answer[0], .element.qp = POINTER(answer[1])};
    return 0;
}

void mrc_ack_async_event(struct mrc_async_event *event) {}

int mrc_ctl_query_device(struct ibv_context *context, struct mrc_ctl_device_attr *attr) {
    static const char *algorithms[] = {"uet-1.0-nscc", NULL};
    if (ask("limits", "")) return -1;
    *attr = (struct mrc_ctl_device_attr){.cc.algorithms = algorithms, .opt_attr = MRC_CTL_OPT_CAP_EV_EVENT};
    attr->ev.ev_max_count_profile = answer[2];
    attr->ev.ev_mode_mask = MRC_CTL_EV_MODE_AUTO | MRC_CTL_EV_MODE_EXP;
    attr->ev.ev_fmt_mode_mask = MRC_CTL_EV_FMT_MODE_UDP | MRC_CTL_EV_FMT_MODE_STEV;
    return 0;
}

int mrc_ctl_modify_port(struct mrc_context *mrc, uint8_t port, struct mrc_ctl_port_attr *attr, int mask) {
    return ask("modify_port", "%d, %d", port, attr->port_admin_state == MRC_CTL_PORT_ADMIN_ENABLED) ? -1 : 0;
}

int mrc_ctl_modify_ev_fmt_profile(struct mrc_context *mrc, uint64_t id, struct mrc_ctl_ev_fmt_profile_attr *attr,
                                  int mask) {
    BEGIN();
    MEMBER(mask & MRC_CTL_EV_FMT_PROFILE_MODE, "format", "\"%s\"",
           attr->ev_fmt_mode == MRC_CTL_EV_FMT_MODE_STEV ? "structured" : "ecmp");
    return ask("modify_format", "%lu, %d, {%s}", id, attr->profile_state, members) ? -1 : 0;
}

static uint32_t value_of(const struct mrc_ctl_ev *ev) {
    uint32_t value;
    memcpy(&value, ev->val, sizeof value);
    return value;
}

static struct mrc_ctl_ev ev_of(const int64_t *port_and_value) {
    struct mrc_ctl_ev ev = {.port = port_and_value[0]};
    uint32_t value = port_and_value[1];
    memcpy(ev.val, &value, sizeof value);
    return ev;
}

static enum mrc_ctl_ev_state state_of(int64_t number) {
    return (enum mrc_ctl_ev_state[]){MRC_CTL_EV_GOOD, MRC_CTL_EV_ASSUMED_BAD, MRC_CTL_EV_DENIED}[number];
}

int mrc_ctl_modify_ev_profile(struct mrc_context *mrc, uint64_t id, struct mrc_ctl_ev_profile_attr *attr, int mask) {
    if (mask & MRC_CTL_EV_PROFILE_EV_OP) {
        struct mrc_ctl_ev_op_entry *entry = attr->ev_op.entries;
        if (attr->ev_op.op == MRC_CTL_EV_OP_REPLACE_EV)
            ask("replace_ev", "%lu, [%d, %u], [%d, %u]", id, entry->ev.port, value_of(&entry->ev), entry->ev_new.port,
                value_of(&entry->ev_new));
        else
            ask("deny_ev", "%lu, [%d, %u], %d", id, entry->ev.port, value_of(&entry->ev),
                entry->state == MRC_CTL_EV_DENIED);
        return errno ? -1 : 0;
    }
    BEGIN();
    MEMBER(mask & MRC_CTL_EV_PROFILE_MODE, "mode", "\"%s\"",
           attr->ev_mode == MRC_CTL_EV_MODE_EXP ? "explicit" : "auto");
    MEMBER(mask & MRC_CTL_EV_PROFILE_FMT_ID, "format", "%lu", attr->ev_fmt_profile_id);
    MEMBER(mask & MRC_CTL_EV_PROFILE_COUNT, "count", "%u", attr->ev_count);
    MEMBER(mask & MRC_CTL_EV_PROFILE_MIN_ACTIVE, "min_active", "%u", attr->ev_min_active);
    MEMBER(mask & MRC_CTL_EV_PROFILE_EVENT_MASK, "events", "[%d, %d]", attr->ev_event_mask & MRC_CTL_EV_GOOD,
           attr->ev_event_mask & MRC_CTL_EV_ASSUMED_BAD);
    return ask("modify_ev_profile", "%lu, %d, {%s}", id, attr->profile_state, members) ? -1 : 0;
}

int mrc_ctl_query_ev_profile(struct mrc_context *mrc, uint64_t id, struct mrc_ctl_ev_profile_attr *attr, int mask) {
    if (ask("query_ev_profile", "%lu", id)) return -1;
    attr->profile_state = answer[0];
    if (answer[1] < attr->ev_op.entry_count) attr->ev_op.entry_count = answer[1];
    for (int i = 0; i < attr->ev_op.entry_count; i++)
        attr->ev_op.entries[i] =
            (struct mrc_ctl_ev_op_entry){.ev = ev_of(answer + 2 + 3 * i), .state = state_of(answer[4 + 3 * i])};
    return 0;
}

/* All ones stands for a parameter that is left at the reference's default. */
int mrc_ctl_query_cc_profile(struct mrc_context *mrc, uint64_t id, struct mrc_ctl_cc_profile_attr *attr, int mask) {
    static struct mrc_ctl_cc_nscc_cfg defaults;
    attr->cc_config = memset(&defaults, 0xFF, sizeof defaults);
    return 0;
}

int mrc_ctl_modify_cc_profile(struct mrc_context *mrc, uint64_t id, struct mrc_ctl_cc_profile_attr *attr, int mask) {
    const struct mrc_ctl_cc_nscc_cfg *config = attr->cc_config;
#define WHOLE(name) MEMBER(config->name != (__typeof__(config->name))-1, #name, "%u", (unsigned)config->name)
#define REAL(name) MEMBER(config->name == config->name, #name, "%.7g", config->name)
    BEGIN();
    if (mask & MRC_CTL_CC_PROFILE_CONFIG) {
        WHOLE(disable_qa);
        WHOLE(adjust_bytes_threshold);
        WHOLE(adjust_period_threshold);
        WHOLE(base_rtt);
        WHOLE(max_cwnd);
        WHOLE(qa_gate);
        WHOLE(qa_threshold);
        WHOLE(target_delay);
        REAL(eta);
        REAL(fi);
        REAL(fi_scale);
        REAL(gamma);
        REAL(max_md_jump);
    }
    return ask("modify_cc_profile", "%lu, %d, {%s}", id, attr->profile_state, members) ? -1 : 0;
}

struct mrc_cq *mrc_ctl_create_ev_event_cq(struct mrc_context *mrc, int depth, void *context,
                                          struct mrc_comp_channel *channel, int vector) {
    return POINTER(1);
}

int mrc_ctl_poll_ev_event(struct mrc_cq *cq, int room, struct mrc_ctl_ev_event *event) {
    if (ask("next_ev_event", "")) return 0;
    *event = (struct mrc_ctl_ev_event){.profile_id = answer[0], .ev = ev_of(answer + 1), .state = state_of(answer[3])};
    return 1;
}
