/* Work requests, completions and events. */
#include <arpa/inet.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "agent.h"

enum { DEFAULT_CQ_DEPTH = 16383, MOST_COMPLETIONS_AT_ONCE = 4096 };

static const struct {
    const char *name;
    enum ibv_wr_opcode posted;
    enum ibv_wc_opcode completed;
} OPCODES[] = {
    {"write", IBV_WR_RDMA_WRITE, IBV_WC_RDMA_WRITE},
    {"write_imm", IBV_WR_RDMA_WRITE_WITH_IMM, IBV_WC_RDMA_WRITE},
    {"send", IBV_WR_SEND, IBV_WC_SEND},
    {"send_imm", IBV_WR_SEND_WITH_IMM, IBV_WC_SEND},
    {"read", IBV_WR_RDMA_READ, IBV_WC_RDMA_READ},
    {"fetch_add", IBV_WR_ATOMIC_FETCH_AND_ADD, IBV_WC_FETCH_ADD},
    {"compare_swap", IBV_WR_ATOMIC_CMP_AND_SWP, IBV_WC_COMP_SWAP},
};

static const char *const STATUSES[] = {
    [IBV_WC_SUCCESS] = "success",
    [IBV_WC_LOC_LEN_ERR] = "loc_len_err",
    [IBV_WC_LOC_QP_OP_ERR] = "loc_qp_op_err",
    [IBV_WC_LOC_PROT_ERR] = "loc_prot_err",
    [IBV_WC_WR_FLUSH_ERR] = "wr_flush_err",
    [IBV_WC_BAD_RESP_ERR] = "bad_resp_err",
    [IBV_WC_LOC_ACCESS_ERR] = "loc_access_err",
    [IBV_WC_REM_INV_REQ_ERR] = "rem_inv_req_err",
    [IBV_WC_REM_ACCESS_ERR] = "rem_access_err",
    [IBV_WC_REM_OP_ERR] = "rem_op_err",
    [IBV_WC_RETRY_EXC_ERR] = "retry_exc_err",
    [IBV_WC_RNR_RETRY_EXC_ERR] = "rnr_retry_exc_err",
};

/* A failed completion tells little more than its wr_id, so that is an index into these. */
typedef struct {
    const object *qp;
    uint64_t id;
    int opcode; /* An index into OPCODES, or RECEIVE. */
} posting;
enum { RECEIVE = -1 };

static posting *postings;
static size_t posted, room;

/* Of the QPs that name no CQ. It is large, so it outlives resets. */
static void *shared_cq;
static bool shared_cq_has_failed;

void *default_cq(void) {
    if (!shared_cq)
        shared_cq = transport->create_cq(limits.max_cqe < DEFAULT_CQ_DEPTH ? limits.max_cqe : DEFAULT_CQ_DEPTH);
    if (!shared_cq) give_up("cannot create a CQ: %s", strerror(errno));
    return shared_cq;
}

void close_default_cq(void) {
    if (shared_cq) transport->destroy_cq(shared_cq);
    shared_cq = NULL;
    shared_cq_has_failed = false;
}

void forget_work(void) {
    struct ibv_wc completion;
    enum ibv_event_type type;
    void *subject;
    while (transport->next_event(&type, &subject)) shared_cq_has_failed |= type == IBV_EVENT_CQ_ERR;
    if (shared_cq_has_failed) close_default_cq();
    while (shared_cq && transport->poll_cq(shared_cq, &completion) > 0) continue;
    posted = 0;
}

void create_cq(void) {
    uint64_t depth = rdma_number(shim, "depth");
    if (!is_unused(CQ, "cq")) return;
    if (depth > (uint64_t)limits.max_cqe) return refuse("a CQ holds at most %d completions", limits.max_cqe);
    void *cq = transport->create_cq((int)depth);
    if (cq) add_object(CQ, rdma_text(shim, "cq"), cq);
    else succeeded(errno, "create_cq");
}

static uint64_t remember(const object *qp, int opcode) {
    if (posted == room && !(postings = realloc(postings, (room = 2 * room + 64) * sizeof *postings)))
        give_up("out of memory");
    postings[posted] = (posting){qp, rdma_number(shim, "id"), opcode};
    return posted++;
}

/* Fills in the operation's `local`. Returns how many entries the work request has, or -1 after refusing it. */
static int take_local(struct ibv_sge *entry) {
    if (!rdma_has(shim, "local")) return 0;
    const object *region = find(REGION, "local.region");
    if (!region) return -1;
    entry->addr = (uintptr_t)region->start + rdma_number(shim, "local.offset");
    entry->length = (uint32_t)rdma_number(shim, "local.length");
    entry->lkey = region->lkey;
    return entry->length > 0; /* To many cards, an entry of length 0 is one of 2 GB. */
}

void post_send(void) {
    struct ibv_sge entry;
    struct ibv_send_wr request = {.sg_list = &entry, .num_sge = take_local(&entry)};
    object *qp = qp_for_work();
    if (!qp || request.num_sge < 0) return;
    size_t opcode = 0;
    while (opcode < COUNT(OPCODES) && strcmp(OPCODES[opcode].name, rdma_text(shim, "opcode"))) opcode++;
    if (opcode == COUNT(OPCODES)) return unsupported("the opcode '%s'", rdma_text(shim, "opcode"));
    if (rdma_lists(shim, "flags", "completion_fence")) return unsupported("the flag completion_fence");

    request.wr_id = remember(qp, (int)opcode);
    request.opcode = OPCODES[opcode].posted;
    request.send_flags = !rdma_lists(shim, "flags", "unsignalled") * IBV_SEND_SIGNALED |
                         rdma_lists(shim, "flags", "fence") * IBV_SEND_FENCE |
                         rdma_lists(shim, "flags", "solicited") * IBV_SEND_SOLICITED;
    request.imm_data = htonl((uint32_t)rdma_number(shim, "immediate"));
    if (request.opcode == IBV_WR_ATOMIC_FETCH_AND_ADD || request.opcode == IBV_WR_ATOMIC_CMP_AND_SWP) {
        bool swaps = request.opcode == IBV_WR_ATOMIC_CMP_AND_SWP;
        request.wr.atomic.remote_addr = rdma_number(shim, "remote_address");
        request.wr.atomic.rkey = (uint32_t)rdma_number(shim, "rkey");
        request.wr.atomic.compare_add = rdma_number(shim, swaps ? "compare" : "operand");
        request.wr.atomic.swap = swaps ? rdma_number(shim, "operand") : 0;
    } else {
        request.wr.rdma.remote_addr = rdma_number(shim, "remote_address");
        request.wr.rdma.rkey = (uint32_t)rdma_number(shim, "rkey");
    }
    succeeded(transport->post_send(qp->handle, &request), "post_send");
}

void post_recv(void) {
    if (rdma_has(shim, "srq")) return unsupported("shared receive queues");
    struct ibv_sge entry;
    struct ibv_recv_wr request = {.sg_list = &entry, .num_sge = take_local(&entry)};
    object *qp = qp_for_work();
    if (!qp || request.num_sge < 0) return;
    request.wr_id = remember(qp, RECEIVE);
    succeeded(transport->post_recv(qp->handle, &request), "post_recv");
}

static const char *opcode_of(const struct ibv_wc *completion, const posting *work) {
    if (work->opcode != RECEIVE)
        return completion->opcode == OPCODES[work->opcode].completed ? OPCODES[work->opcode].name : "other";
    if (completion->opcode == IBV_WC_RECV_RDMA_WITH_IMM) return "write_imm";
    if (completion->opcode != IBV_WC_RECV) return "other";
    return completion->wc_flags & IBV_WC_WITH_IMM ? "send_imm" : "send";
}

typedef void completion_writer(rdma_shim *, uint64_t, const char *, const char *, uint64_t, const char *);

static int report_completions(void *cq, completion_writer *write) {
    struct ibv_wc completion;
    int count = 0;
    for (; count < MOST_COMPLETIONS_AT_ONCE && transport->poll_cq(cq, &completion) > 0; count++) {
        if (completion.wr_id >= posted)
            give_up("a completion has the wr_id %" PRIu64 ", which was never posted", completion.wr_id);
        const posting *work = &postings[completion.wr_id];
        const char *status = completion.status < COUNT(STATUSES) ? STATUSES[completion.status] : NULL;
        write(shim, 0, work->qp->name, work->opcode == RECEIVE ? "recv" : "send", work->id,
              status ? status : "general_err");
        if (completion.status != IBV_WC_SUCCESS) continue;
        rdma_detail_text(shim, "opcode", opcode_of(&completion, work));
        if (work->opcode != RECEIVE) continue;
        rdma_detail_number(shim, "length", completion.byte_len);
        if (completion.wc_flags & IBV_WC_WITH_IMM) rdma_detail_number(shim, "immediate", ntohl(completion.imm_data));
    }
    return count;
}

void poll_cq(void) {
    object *cq = find(CQ, "cq");
    if (cq && !report_completions(cq->handle, rdma_reply_completion)) rdma_reply_json(shim, "completions", "[]");
}

/* Only errors are of interest. Others, such as a port that comes up or a first packet in RTR, are passed over. */
static const char *name_of_event(enum ibv_event_type type) {
    switch (type) {
    case IBV_EVENT_QP_FATAL:
        return "qp_fatal";
    case IBV_EVENT_QP_REQ_ERR:
        return "qp_request_error";
    case IBV_EVENT_QP_ACCESS_ERR:
        return "qp_access_error";
    case IBV_EVENT_CQ_ERR:
        return "cq_error";
    case IBV_EVENT_DEVICE_FATAL:
        give_up("the device reports a fatal error");
    default:
        return NULL;
    }
}

void advance(void) {
    enum ibv_event_type type;
    void *handle;
    if (rdma_number(shim, "until")) give_up("a card runs in real time; name the agent in a wire: file");
    rdma_reply_number(shim, "now", 0);
    if (shared_cq) report_completions(shared_cq, rdma_emit_completion);
    while (transport->next_event(&type, &handle)) {
        const char *name = name_of_event(type);
        if (!name) continue;
        const object *subject = find_by_handle(handle);
        shared_cq_has_failed |= handle == shared_cq;
        rdma_emit_event(shim, 0, name);
        if (subject) rdma_detail_text(shim, subject->kind == CQ ? "cq" : "qp", subject->name);
    }
    if (transport->report_own_events) transport->report_own_events();
}
