/* The back end for MRC: queue pairs and completion queues, on mrc.h. Memory and GIDs are those of libibverbs. */
#include <errno.h>
#include <poll.h>

#include "mrc_back_end.h"

static const setting SETTINGS[] = {
    {"mtu", 4096, 4096},
    {"sq_psn", 0, PSN_MASK},
    {"rq_psn", 0, PSN_MASK},
    {"mpr", 1, UINT8_MAX},
    {"mpr_dest", 1, UINT8_MAX},
    {"max_wimm", 1, UINT16_MAX},
    {"max_wimm_dest", 1, UINT16_MAX},
    {"timeout", 8, UINT8_MAX},
    {"linear_retries", 7, UINT8_MAX},
    {"exponential_retries", 25, UINT8_MAX},
    {"ev_profile", NOT_GIVEN, NOT_GIVEN - 1},
    {"cc_profile", NOT_GIVEN, NOT_GIVEN - 1},
    {"dynamic_mpr", false, true},
    {"trim_nack", false, true},
    {"peer_trim_nack", true, true},
    {"service_time", false, true},
    {"peer_service_time", false, true},
    {0},
};

struct mrc_context *mrc;
static struct mrc_device_attr offered;

static bool open_back_end(void) {
    int is_supported = 0;
    struct mrc_context_attr versions = {MRC_API_CURRENT_VERSION, MRC_VENDOR_API_CURRENT_VERSION};
    if (mrc_query_device(context, &offered, &is_supported) || !is_supported) return false;
    if (!(mrc = mrc_create_context(context, &versions))) give_up("mrc_create_context failed: %m");
    open_controller();
    return true;
}

static int max_wimm(void) {
    uint16_t own = offered.wimm_attr.max_wimm, dest = offered.wimm_attr.max_wimm_dest;
    return own < dest ? own : dest;
}

static void print_features(FILE *profile) {
    if (max_wimm()) fputs(", \"write_imm\"", profile);
    if (offered.cap & MRC_DEVICE_CAP_TRIM_NACK) fputs(", \"trim_nack\"", profile);
    if (offered.cap & MRC_DEVICE_CAP_DYNAMIC_MPR) fputs(", \"dynamic_mpr\"", profile);
    if (offered.cap & MRC_DEVICE_CAP_SVC_TIME) fputs(", \"service_time\"", profile);
    print_controller_features(profile);
}

static void print_parameters(FILE *profile) {
    fprintf(profile, ", \"max_wimm\": %d, \"max_mpr\": %d, \"mpr_resolution\": %d", max_wimm(),
            offered.mpr_attr.max_mpr, offered.mpr_attr.mpr_resolution ? offered.mpr_attr.mpr_resolution : 1);
    print_controller_parameters(profile);
}

static void *make_cq(int depth) { return mrc_create_cq(mrc, depth, NULL, NULL, 0); }

static void free_cq(void *cq) { mrc_destroy_cq(cq); }

static int next_completion(void *cq, struct ibv_wc *completion) { return mrc_poll_cq(cq, 1, completion); }

static void *make_qp(struct ibv_pd *pd, void *send_cq, void *recv_cq, struct ibv_qp_cap depths, uint32_t *qpn) {
    struct mrc_qp_init_attr attr = {.send_cq = send_cq, .recv_cq = recv_cq, .cap = depths, .pd = pd};
    attr.send_ops_flags = IBV_QP_EX_WITH_RDMA_WRITE | (max_wimm() ? IBV_QP_EX_WITH_RDMA_WRITE_WITH_IMM : 0);
    attr.protocol_version = MRC_PROTOCOL_VERSION_1;
    struct mrc_qp *qp = mrc_create_qp(mrc, &attr);
    if (qp && mrc_get_qpn(qp, qpn)) give_up("mrc_get_qpn failed");
    return qp;
}

static void free_qp(void *qp) { mrc_destroy_qp(qp); }

/* mrc.h has one flag for both directions of trim NACKs, and one for service time. */
static uint32_t capabilities(const object *qp) {
    bool has_trim_nack = offered.cap & MRC_DEVICE_CAP_TRIM_NACK;
    bool trim_nack = setting_of(qp, has_trim_nack ? "trim_nack" : "peer_trim_nack");
    return setting_of(qp, "dynamic_mpr") * MRC_QP_CAP_DYNAMIC_MPR | !trim_nack * MRC_QP_CAP_TRIM_NACK_DEST_UNSUPPORTED |
           !setting_of(qp, "peer_service_time") * MRC_QP_CAP_SVC_TIME_DEST_UNSUPPORTED;
}

/* Which attribute goes with which state follows the examples that come with mrc.h. */
static int modify_qp(object *qp, struct ibv_qp_attr *attr, int mask) {
    struct mrc_qp_attr own = {
        .mpr = {(uint8_t)setting_of(qp, "mpr"), (uint8_t)setting_of(qp, "mpr_dest")},
        .wimm = {(uint16_t)setting_of(qp, "max_wimm"), (uint16_t)setting_of(qp, "max_wimm_dest")},
        .timeout = (uint8_t)setting_of(qp, "timeout"),
        .profile = {setting_of(qp, "ev_profile"), setting_of(qp, "cc_profile")},
        .retry = {(uint8_t)setting_of(qp, "linear_retries"), (uint8_t)setting_of(qp, "exponential_retries")},
        .cap = capabilities(qp),
    };
    int own_mask = 0;
    if (attr->qp_state == IBV_QPS_INIT) {
        attr->qp_access_flags = IBV_ACCESS_REMOTE_WRITE;
        if (own.profile.ev_profile_id != NOT_GIVEN) own_mask |= MRC_QP_EV_PROFILE_ID;
        if (own.profile.cc_profile_id != NOT_GIVEN) own_mask |= MRC_QP_CC_PROFILE_ID;
    } else if (attr->qp_state == IBV_QPS_RTR) {
        own_mask =
            MRC_QP_MPR | MRC_QP_MPR_DEST | MRC_QP_CAP | (max_wimm() ? MRC_QP_MAX_WIMM | MRC_QP_MAX_WIMM_DEST : 0);
    } else if (attr->qp_state == IBV_QPS_RTS) {
        own_mask = MRC_QP_TIMEOUT | MRC_QP_RETRY_CNT;
    }
    return mrc_modify_qp(qp->handle, attr, mask, &own, own_mask);
}

static int query_state(void *qp, enum ibv_qp_state *state) {
    struct ibv_qp_attr attr = {0};
    struct mrc_qp_attr own;
    struct mrc_qp_init_attr initial;
    int error = mrc_query_qp(qp, &attr, IBV_QP_STATE, &own, 0, &initial);
    *state = attr.qp_state;
    return error;
}

static int send_work(void *qp, struct ibv_send_wr *request) { return mrc_post_send(qp, request, &request); }

static int receive_work(void *qp, struct ibv_recv_wr *request) { return mrc_post_recv(qp, request, &request); }

/* mrc.h has no way to ask without blocking. This takes its events to come through the verbs context's descriptor. */
static bool next_event(enum ibv_event_type *type, void **qp_or_cq) {
    struct mrc_async_event event;
    struct pollfd waiting = {.fd = context->async_fd, .events = POLLIN};
    if (poll(&waiting, 1, 0) <= 0 || mrc_get_async_event(mrc, &event)) return false;
    *type = event.event_type;
    *qp_or_cq = event.element.qp;
    mrc_ack_async_event(&event);
    return true;
}

const back_end MRC = {
    .protocol = "mrc",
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
    .control = call_controller,
    .report_own_events = report_ev_events,
    .forget = forget_profiles,
};
